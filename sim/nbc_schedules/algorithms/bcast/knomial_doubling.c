#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_KNOMIAL_DOUBLING);
}

const CollAlgorithm bcast_knomial_doubling = {
    .name = "knomial-doubling",
    .collectives = "ibcast",
    .summary = "down a k-nomial tree, nearest ranks first",
    .build = build,
};
