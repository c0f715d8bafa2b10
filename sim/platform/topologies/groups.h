/* What both dragonflies share: equal groups of routers, with global cables between each two. */
#pragma once

#include "sim/platform/graph.h"

typedef struct Groups Groups;

/* A packet at a router. Routers are numbered within their group. */
typedef struct {
  const Groups *groups;
  Steering *steering;
  const RouteCursor *cursor;
  guint32 group, router;
} Stop;

/* It starts a topology's numbering. The terminals' cables come first, and the global ones last. */
struct Groups {
  guint32 count, routers; /* groups, and routers in each */
  guint32 terminals;      /* in all */
  guint32 terminals_per_leaf;
  guint32 leaves;                /* a group's first so many routers have terminals */
  guint32 first_holder, holders; /* and these have its global cables */
  guint32 cables;                /* between each two groups */
  guint32 first_global;
  /* The first hop of a shortest way to another router of the group. */
  Hop (*local_hop)(const Stop *stop, guint32 router);
  gboolean has_local_detours; /* two leaves have one shortest way, so packets need others too */
};

static inline guint32
groups_vertex(const Groups *groups, guint32 group, guint32 router)
{
  return groups->terminals + group * groups->routers + router;
}

/* Sets the graph's counts, once `first_global` is known. */
void groups_count(const Groups *groups, PortGraph *graph);
Cable groups_terminal_cable(const Groups *groups, guint32 cable);
Cable groups_global_cable(const Groups *groups, guint32 cable);
char *groups_global_name(const Groups *groups, guint32 cable);
Hop groups_next_hop(const PortGraph *graph, Steering *steering, RouteCursor *cursor);

/* The pairs among `count` things are numbered (0,1), (0,2), ... (1,2), ... */
typedef struct {
  guint32 lower, upper;
} Pair;

static inline guint32
pair_count(guint32 count)
{
  return count * (count - 1) / 2;
}

static inline guint32
pair_number(guint32 a, guint32 b, guint32 count)
{
  return pair_count(count) - pair_count(count - MIN(a, b)) + MAX(a, b) - MIN(a, b) - 1;
}

Pair pair_at(guint32 number, guint32 count);
