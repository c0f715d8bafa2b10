/* The CollTopology of a group of ranks. Its tables are immutable, and one copy serves all the
 * ranks. */
#pragma once

#include "fencepost/schedule.h"
#include "sim/base/transport.h"

/* Rank i of the group is world_ranks[i] or, if that is NULL, i: then only the first caller pays
 * more than constant time. Keep it with the communicator, and release it before the layout goes.
 * With a NULL layout every rank has a host of its own. */
const CollTopology *topology_acquire(const Layout *layout, int size, const int *world_ranks);
void topology_release(const CollTopology *topology);

/* The topology of the hosts' leaders, which lasts as long as `topology`. */
const CollTopology *topology_of_leaders(const CollTopology *topology);

/* The same for any of its ranks, in that order; NULL stands for the first `count`. */
const CollTopology *topology_of_subset(const CollTopology *topology, int count, const int *ranks);

/* A place for tables of one entry per rank that every rank would compute alike from the topology.
 * Remembering takes `table`, to be given to g_free, and returns it; it may forget the others. */
gconstpointer topology_recall(const CollTopology *topology, GBytes *key);
gconstpointer topology_remember(const CollTopology *topology, GBytes *key, gpointer table);
