#include "sim/platform/graph.h"

#include "sim/base/error.h"
#include "sim/platform/size_limits.h"

extern const GraphKind fat_tree_topology, torus_topology, dragonfly_topology,
    dragonfly_plus_topology;

static const GraphKind *const topologies[] = {
    [WIRING_FLAT] = &fat_tree_topology,
    [WIRING_TORUS] = &torus_topology,
    [WIRING_FAT_TREE] = &fat_tree_topology,
    [WIRING_DRAGONFLY] = &dragonfly_topology,
    [WIRING_DRAGONFLY_PLUS] = &dragonfly_plus_topology,
};

PortGraph *
graph_new(const Wiring *of_hosts, const char *id, const Settings *settings, GError **error)
{
  Wiring wiring = *of_hosts;

  if (!wiring_add_nics(&wiring, settings, error) ||
      !wiring_check_size(&wiring, GRAPH_TERMINAL_LIMIT, GRAPH_CABLE_LIMIT, error))
    return NULL;
  if (wiring_hosts(of_hosts) * (double) settings->node_nics > GRAPH_TERMINAL_LIMIT) {
    error_input(error, "too many NICs: the limit is %d", GRAPH_TERMINAL_LIMIT);
    return NULL;
  }

  PortGraph *graph = g_new(PortGraph, 1);
  *graph = (PortGraph){.kind = topologies[wiring.kind],
                       .wiring = wiring,
                       .id = g_strdup(id),
                       .hosts = (guint32) wiring_hosts(of_hosts),
                       .nics_per_host = settings->node_nics,
                       .terminals = (guint32) wiring_hosts(&wiring),
                       .rail_length = wiring_has_rails(settings) ? wiring.sizes[0] : 0};
  graph->numbering = graph->kind->number(graph);
  return graph;
}

void
graph_free(PortGraph *graph)
{
  g_free(graph->id);
  g_free(graph->numbering);
  g_free(graph->position_of_host);
  g_free(graph->link_of_port);
  g_free(graph);
}

char *
graph_port_name(const PortGraph *graph, guint32 port)
{
  g_autofree char *cable = graph->kind->cable_name(graph, port / 2);
  return g_strconcat(cable, port % 2 == 0 ? "_UP" : "_DOWN", NULL);
}
