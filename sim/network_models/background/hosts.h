/* Where the background job runs: background.hosts. */
#pragma once

#include "sim/network_models/network.h"

/* A new array of int: at least two hosts, on none of which our job runs. `needed` is how many the
 * job must have, or 0 if it takes any number. */
GArray *background_hosts(const NetworkConfig *config, int needed, GError **error);
