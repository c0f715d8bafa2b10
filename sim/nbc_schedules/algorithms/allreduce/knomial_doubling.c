#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_allreduce(sched, args, TREE_KNOMIAL_DOUBLING);
}

const CollAlgorithm allreduce_knomial_doubling = {
    .name = "knomial-doubling",
    .collectives = "iallreduce",
    .summary = "up a k-nomial tree, farthest ranks first, and down it",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
