#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_scatter(sched, args, TREE_BINE);
}

const CollAlgorithm scatter_bine = {
    .name = "bine",
    .collectives = "iscatter",
    .summary = "down a binomial tree of Swing's near peers",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
