#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_BINOMIAL);
}

const CollAlgorithm reduce_binomial = {
    .name = "binomial",
    .collectives = "ireduce",
    .summary = "up a binomial tree",
    .build = build,
    .works_in_place = true,
};
