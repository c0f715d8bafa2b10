#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_gather(sched, args, TREE_KNOMIAL_PREORDER);
}

const CollAlgorithm gather_knomial_preorder = {
    .name = "knomial-preorder",
    .collectives = "igather",
    .summary = "up a k-nomial tree numbered depth first",
    .build = build,
};
