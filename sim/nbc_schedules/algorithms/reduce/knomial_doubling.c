#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_KNOMIAL_DOUBLING);
}

const CollAlgorithm reduce_knomial_doubling = {
    .name = "knomial-doubling",
    .collectives = "ireduce",
    .summary = "up a k-nomial tree, farthest ranks first",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
