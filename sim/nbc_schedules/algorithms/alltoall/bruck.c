#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/forwarding.h"

static void
build(Sched *sched, const CollArgs *args)
{
  alltoall_forward(sched, args, &bruck_routing, 2);
}

const CollAlgorithm alltoall_bruck = {
    .name = "bruck",
    .collectives = "ialltoall",
    .summary = "forwards half of the blocks to the rank 1, 2, 4... ahead",
    .build = build,
};
