/* A barrier is the same with an empty vector. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
build(Sched *sched, const CollArgs *args)
{
  exchange_allreduce(sched, args, args->radix);
}

const CollAlgorithm allreduce_recursive_exchange = {
    .name = "recursive-exchange",
    .collectives = "iallreduce,ibarrier",
    .summary = "recursive doubling in groups of coll.radix",
    .build = build,
    .works_in_place = true,
};
