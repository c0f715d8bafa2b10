#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_BINE);
}

const CollAlgorithm reduce_bine = {
    .name = "bine",
    .collectives = "ireduce",
    .summary = "up a binomial tree of Swing's near peers",
    .build = build,
    .needs = NEEDS_COMMUTATIVE | NEEDS_POWER_OF_TWO,
    .works_in_place = true,
};
