/* The elements and attributes of SimGrid's platform format, each checked on its own. */
#pragma once

#include "sim/platform/element.h"

/* Checks the tree and rewrites it into the part of the format that SimGrid 3.32 takes without
 * complaint and that concerns the network. What is dropped, and might have changed a time, gets a
 * line in `warnings`. Afterwards the root's only child is a <zone> or a <cluster>. */
gboolean schema_clean(Element *root, GPtrArray *warnings, GError **error);
