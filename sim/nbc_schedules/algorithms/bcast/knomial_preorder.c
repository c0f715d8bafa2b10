#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_KNOMIAL_PREORDER);
}

const CollAlgorithm bcast_knomial_preorder = {
    .name = "knomial-preorder",
    .collectives = "ibcast",
    .summary = "down a k-nomial tree numbered depth first",
    .build = build,
};
