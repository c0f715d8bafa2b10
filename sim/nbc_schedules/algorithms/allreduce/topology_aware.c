#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_allreduce(sched, args, TREE_TOPOLOGY_AWARE);
}

const CollAlgorithm allreduce_topology_aware = {
    .name = "topology-aware",
    .collectives = "iallreduce",
    .summary = "up and down k-ary trees of the groups, their hosts and their ranks",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
