#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_BINOMIAL);
}

const CollAlgorithm bcast_binomial = {
    .name = "binomial",
    .collectives = "ibcast",
    .summary = "down a binomial tree",
    .build = build,
};
