/* A barrier is the same with an empty vector. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allreduce/two_phases.h"

static const CollAlgorithm *
choose(const CollArgs *args)
{
  return args->collective == COLL_REDUCE ? &reduce_linear : &bcast_linear;
}

static void
build(Sched *sched, const CollArgs *args)
{
  reduce_then_bcast(sched, args, choose);
}

const CollAlgorithm allreduce_linear = {
    .name = "linear",
    .collectives = "iallreduce,ibarrier",
    .summary = "rank 0 takes one vector after another, and sends the sum to all",
    .build = build,
    .works_in_place = true,
};
