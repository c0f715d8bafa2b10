#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/forwarding.h"

static void
build(Sched *sched, const CollArgs *args)
{
  alltoall_forward(sched, args, &bruck_routing, args->radix);
}

const CollAlgorithm alltoall_k_bruck = {
    .name = "k-bruck",
    .collectives = "ialltoall",
    .summary = "bruck with coll.radix - 1 peers in each round",
    .build = build,
};
