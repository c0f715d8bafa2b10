#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_scatter(sched, args, TREE_BINOMIAL);
}

const CollAlgorithm scatter_binomial = {
    .name = "binomial",
    .collectives = "iscatter",
    .summary = "down a binomial tree",
    .build = build,
};
