#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
build(Sched *sched, const CollArgs *args)
{
  exchange_reduce_scatter(sched, args, 2);
}

const CollAlgorithm reduce_scatter_recursive_halving = {
    .name = "recursive-halving",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "gives half of what is left to the rank p/2, p/4... away",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
};
