/* Makes a platform's table of links: their classes, and their costs after tapers and faults. */
#pragma once

#include "sim/platform/description.h"
#include "sim/platform/graph.h"

/* In SimGrid's order. It is told of the links that the settings slow. */
gboolean links_from_simgrid(LinkTable *table, const Description *description,
                            const Settings *settings, GError **error);
/* In the order of the ports, with the latency and bandwidth of `usual`. */
gboolean links_from_graph(LinkTable *table, const PortGraph *graph, const Link *usual,
                          const char *platform, const Settings *settings, GError **error);
/* Finds SimGrid's link for each port of a file's cluster. */
gboolean links_bind_ports(PortGraph *graph, GError **error);
