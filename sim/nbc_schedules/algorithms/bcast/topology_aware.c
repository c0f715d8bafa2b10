#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_TOPOLOGY_AWARE);
}

const CollAlgorithm bcast_topology_aware = {
    .name = "topology-aware",
    .collectives = "ibcast",
    .summary = "down k-ary trees of the groups, their hosts and their ranks",
    .build = build,
};
