#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_gather(sched, args, TREE_BINE);
}

const CollAlgorithm gather_bine = {
    .name = "bine",
    .collectives = "igather",
    .summary = "up a binomial tree of Swing's near peers",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
