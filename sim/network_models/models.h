/* The network models by name, and a network's life. */
#pragma once

#include "sim/network_models/network.h"

/* NULL-ended. */
const char *const *network_names(void);
/* An unknown name is an ERROR_INPUT. */
const NetworkModel *network_model_find(const char *name, GError **error);
gboolean network_needs_platform(const char *name);
/* On a platform whose switches can. */
gboolean network_lets_switches_reduce(const char *name, const Settings *settings);

/* Under `flow`, a process can have only one network in its life; otherwise any number. */
Network *network_new(const NetworkConfig *config, GError **error);
void network_free(Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_free)

/* A new error, if `lacks_route`. */
GError *network_missing_route(const Network *network);
/* A new array of LinkLoad in the order of platform_links; empty if the network has no links. */
GArray *network_link_loads(const Network *network);
void network_reset_traffic(Network *network);
