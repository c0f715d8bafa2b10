/* Another job on the same network: the background.* settings.
 *
 * That job never ends, and ours must see its own clock stand still when it has nothing under way.
 * So the network runs on an engine of its own, which has a head start and follows ours. */
#pragma once

#include "sim/network_models/network.h"

gboolean background_is_wanted(const Settings *settings);
/* Whether background.pattern names a GOAL file, which NetworkConfig must then have as a script. */
gboolean background_needs_script(const Settings *settings);

/* Before the model's `init`. Puts its own model and engine in the network's configuration. */
gboolean background_join(Network *network, GError **error);
/* Before the model's `clear`. */
void background_leave(Network *network);
