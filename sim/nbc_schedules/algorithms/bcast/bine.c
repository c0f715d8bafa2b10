#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_BINE);
}

const CollAlgorithm bcast_bine = {
    .name = "bine",
    .collectives = "ibcast",
    .summary = "down a binomial tree of Swing's near peers",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
