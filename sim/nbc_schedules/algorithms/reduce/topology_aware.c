#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_TOPOLOGY_AWARE);
}

const CollAlgorithm reduce_topology_aware = {
    .name = "topology-aware",
    .collectives = "ireduce",
    .summary = "up k-ary trees of the groups, their hosts and their ranks",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
