#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_KNOMIAL);
}

const CollAlgorithm reduce_knomial = {
    .name = "knomial",
    .collectives = "ireduce",
    .summary = "up a k-nomial tree of coll.radix",
    .build = build,
    .works_in_place = true,
};
