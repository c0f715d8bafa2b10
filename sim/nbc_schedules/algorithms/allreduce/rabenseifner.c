#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
build(Sched *sched, const CollArgs *args)
{
  exchange_halving_allreduce(sched, args, 2);
}

const CollAlgorithm allreduce_rabenseifner = {
    .name = "rabenseifner",
    .collectives = "iallreduce",
    .summary = "a recursive-halving reduce-scatter, then a recursive-doubling allgather",
    .build = build,
    .works_in_place = true,
};

const CollAlgorithm allreduce_rabenseifner_openmpi = {
    .name = "rabenseifner",
    .collectives = "iallreduce",
    .build = exchange_shared_allreduce,
    .works_in_place = true,
};
