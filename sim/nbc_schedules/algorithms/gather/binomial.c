#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_gather(sched, args, TREE_BINOMIAL);
}

const CollAlgorithm gather_binomial = {
    .name = "binomial",
    .collectives = "igather",
    .summary = "up a binomial tree",
    .build = build,
};
