#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  allgather_by_exchange(sched, args, 2);
}

const CollAlgorithm allgather_recursive_doubling = {
    .name = "recursive-doubling",
    .collectives = "iallgather,iallgatherv",
    .summary = "swaps all that it has with the rank 1, 2, 4... away",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
