/* A shape as a SimGrid file, for other tools or as the start of a user's own. */
#pragma once

#include "sim/platform/shape.h"

/* Refuses what the format cannot say, or SimGrid could not load. */
char *shape_xml(const Shape *shape, const Settings *settings, GError **error);
