#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_scatter(sched, args, TREE_KNOMIAL_PREORDER);
}

const CollAlgorithm scatter_knomial_preorder = {
    .name = "knomial-preorder",
    .collectives = "iscatter",
    .summary = "down a k-nomial tree numbered depth first",
    .build = build,
};
