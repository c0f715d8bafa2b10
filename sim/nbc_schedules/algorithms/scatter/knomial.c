#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_scatter(sched, args, TREE_KNOMIAL);
}

const CollAlgorithm scatter_knomial = {
    .name = "knomial",
    .collectives = "iscatter",
    .summary = "down a k-nomial tree of coll.radix",
    .build = build,
};
