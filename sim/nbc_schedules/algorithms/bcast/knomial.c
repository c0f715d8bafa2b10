#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_KNOMIAL);
}

const CollAlgorithm bcast_knomial = {
    .name = "knomial",
    .collectives = "ibcast",
    .summary = "down a k-nomial tree of coll.radix",
    .build = build,
};
