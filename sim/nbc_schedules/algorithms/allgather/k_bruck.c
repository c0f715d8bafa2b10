#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  allgather_by_bruck(sched, args, args->radix);
}

const CollAlgorithm allgather_k_bruck = {
    .name = "k-bruck",
    .collectives = "iallgather,iallgatherv",
    .summary = "bruck with coll.radix - 1 peers in each round",
    .build = build,
};
