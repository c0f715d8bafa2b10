/* A barrier is the same with an empty vector. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_allreduce(sched, args, TREE_BINOMIAL);
}

const CollAlgorithm allreduce_binomial = {
    .name = "binomial",
    .collectives = "iallreduce,ibarrier",
    .summary = "up and down a binomial tree",
    .build = build,
    .works_in_place = true,
};
