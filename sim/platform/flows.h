/* SimGrid's flow model, driven together with our own event heap. */
#pragma once

#include "sim/platform/platform.h"

/* Before the others. It hands SimGrid the links, if the platform is not one that it has loaded. */
gboolean flows_prepare(Platform *platform, GError **error);

/* Between two NICs. Shares the static route's bandwidth with the other flows until `bytes` (at
 * least 1) have passed, with no latency: the caller adds it. `done` is given that moment. It runs
 * inside SimGrid's kernel, so it must do no more than put an event on the heap. */
void flows_start(Platform *platform, int source, int target, guint64 bytes,
                 void (*done)(gpointer data, Time when), gpointer data);

/* Advances SimGrid's clock to `limit`, or to the first moment before it at which flows end, and
 * calls their `done`. G_MAXINT64 is no limit, and needs a flow under way. */
void flows_advance(Platform *platform, Time limit);
