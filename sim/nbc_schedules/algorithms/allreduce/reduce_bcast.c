/* MPICH's naive allreduce. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allreduce/two_phases.h"
#include "sim/nbc_schedules/auto.h"

static void
build(Sched *sched, const CollArgs *args)
{
  reduce_then_bcast(sched, args, auto_as_mpich);
}

const CollAlgorithm allreduce_reduce_bcast = {
    .name = "reduce-bcast",
    .collectives = "iallreduce",
    .summary = "a reduce to rank 0, then a bcast, each as MPICH chooses",
    .build = build,
    .works_in_place = true,
};
