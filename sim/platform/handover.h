/* Hands a clean platform to SimGrid, and turns all its ways of refusing one into errors. */
#pragma once

#include "sim/platform/description.h"

/* Where SimGrid might abort, a child process tries first. */
gboolean handover(const Description *description, GError **error);
/* For XML of our own writing. NULL, or what went wrong. */
char *handover_xml(const char *xml);
