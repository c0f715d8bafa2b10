#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_BINOMIAL_DOUBLING);
}

const CollAlgorithm bcast_binomial_doubling = {
    .name = "binomial-doubling",
    .collectives = "ibcast",
    .summary = "down a binomial tree, nearest ranks first",
    .build = build,
};
