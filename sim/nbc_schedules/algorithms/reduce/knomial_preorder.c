#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_KNOMIAL_PREORDER);
}

const CollAlgorithm reduce_knomial_preorder = {
    .name = "knomial-preorder",
    .collectives = "ireduce",
    .summary = "up a k-nomial tree numbered depth first",
    .build = build,
    .works_in_place = true,
};
