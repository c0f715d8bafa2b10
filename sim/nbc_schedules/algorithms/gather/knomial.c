#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_gather(sched, args, TREE_KNOMIAL);
}

const CollAlgorithm gather_knomial = {
    .name = "knomial",
    .collectives = "igather",
    .summary = "up a k-nomial tree of coll.radix",
    .build = build,
};
