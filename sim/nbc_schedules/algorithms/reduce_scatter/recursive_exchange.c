#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
build(Sched *sched, const CollArgs *args)
{
  exchange_reduce_scatter(sched, args, fold_new(line_from(args, 0), args->radix));
}

const CollAlgorithm reduce_scatter_recursive_exchange = {
    .name = "recursive-exchange",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "recursive halving in groups of coll.radix",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
};
