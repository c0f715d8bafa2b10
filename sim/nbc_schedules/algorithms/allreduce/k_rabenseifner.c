#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
build(Sched *sched, const CollArgs *args)
{
  exchange_halving_allreduce(sched, args, args->radix);
}

const CollAlgorithm allreduce_k_rabenseifner = {
    .name = "k-rabenseifner",
    .collectives = "iallreduce",
    .summary = "rabenseifner in groups of coll.radix",
    .build = build,
    .works_in_place = true,
};
