#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Fold fold = fold_new(line_from(args, args->root), 2);
  Parts vector;
  const StepId scattered = tree_scatter_vector(sched, args, TREE_BINOMIAL, &vector);
  exchange_allgather(sched, &fold, &vector, scattered);
}

const CollAlgorithm bcast_scatter_doubling_allgather = {
    .name = "scatter-doubling-allgather",
    .collectives = "ibcast",
    .summary = "a binomial scatter, then a recursive-doubling allgather",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
