#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  allgather_by_bruck(sched, args, 2);
}

const CollAlgorithm allgather_bruck = {
    .name = "bruck",
    .collectives = "iallgather,iallgatherv",
    .summary = "sends all that it has to the rank 1, 2, 4... behind",
    .build = build,
};
