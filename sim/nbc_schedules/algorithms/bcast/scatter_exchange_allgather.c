#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Fold fold = fold_new(line_from(args, args->root), args->radix);
  Parts vector;
  const StepId scattered = tree_scatter_vector(sched, args, TREE_KNOMIAL, &vector);
  exchange_allgather(sched, &fold, &vector, scattered);
}

const CollAlgorithm bcast_scatter_exchange_allgather = {
    .name = "scatter-exchange-allgather",
    .collectives = "ibcast",
    .summary = "a k-nomial scatter, then an allgather of coll.radix",
    .build = build,
};
