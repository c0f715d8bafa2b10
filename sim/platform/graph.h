/* A regular network as a graph of ports, computed and not stored.
 *
 * Its vertices are the terminals, where NICs send and receive, and then the switches. Cable c has
 * two ports, each the start of one direction: 2c leads from its `lower` end, and 2c + 1 back. */
#pragma once

#include "sim/platform/steering.h"
#include "sim/platform/wiring.h"

typedef struct PortGraph PortGraph;

typedef struct {
  guint32 lower, upper; /* vertices */
  LinkClass link_class;
  double width; /* its bandwidth over the network's usual one */
} Cable;

/* What a kind of network must answer. Each is a file in topologies/. */
typedef struct {
  /* Sets `vertices` and `cables`, and returns what the others read as `numbering`, for g_free. */
  gpointer (*number)(PortGraph *graph);
  Cable (*cable)(const PortGraph *graph, guint32 cable);
  /* SimGrid's name for it, where SimGrid has this kind of network. */
  char *(*cable_name)(const PortGraph *graph, guint32 cable);
  /* The way on from `cursor->at`, which is not the target. It may change all else in the cursor. */
  Hop (*next_hop)(const PortGraph *graph, Steering *steering, RouteCursor *cursor);
} GraphKind;

struct PortGraph {
  const GraphKind *kind;
  Wiring wiring; /* of terminals, where the platform's is of hosts */
  char *id;      /* begins the names of some links */
  guint32 hosts, nics_per_host, terminals, vertices, cables;
  guint32 rail_length; /* hosts whose NIC k shares a leaf, if each k has its own; else 0 */
  gpointer numbering;
  /* Of a file's cluster. Each is NULL where the numbers are the same. */
  guint32 *position_of_host, *link_of_port;
};

/* Reads node.nics and node.rails. */
PortGraph *graph_new(const Wiring *of_hosts, const char *id, const Settings *settings,
                     GError **error);
void graph_free(PortGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PortGraph, graph_free)

/* The name of the link that starts at this port. */
char *graph_port_name(const PortGraph *graph, guint32 port);

/* NIC k of host h is number h * nics_per_host + k. On a torus they share their host's terminal. */
static inline guint32
graph_terminal(const PortGraph *graph, guint32 nic)
{
  const guint32 nics = graph->nics_per_host, rail = graph->rail_length;

  if (nics == 1 && graph->position_of_host == NULL)
    return nic;
  const guint32 host =
      graph->position_of_host != NULL ? graph->position_of_host[nic / nics] : nic / nics;
  if (graph->wiring.kind == WIRING_TORUS)
    return host;
  return rail == 0 ? host * nics + nic % nics
                   : (host / rail * nics + nic % nics) * rail + host % rail;
}
