#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  allgather_by_exchange(sched, args, args->radix);
}

const CollAlgorithm allgather_recursive_exchange = {
    .name = "recursive-exchange",
    .collectives = "iallgather,iallgatherv",
    .summary = "recursive doubling in groups of coll.radix",
    .build = build,
};
