/* A barrier is the same with an empty vector. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
build(Sched *sched, const CollArgs *args)
{
  exchange_allreduce(sched, args, 2);
}

const CollAlgorithm allreduce_recursive_doubling = {
    .name = "recursive-doubling",
    .collectives = "iallreduce,ibarrier",
    .summary = "swaps everything with the rank 1, 2, 4... away",
    .build = build,
    .works_in_place = true,
};
