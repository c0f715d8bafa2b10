/* libnbc's binomial allreduce joins its reduce to its bcast, whose trees differ. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allreduce/two_phases.h"

static const CollAlgorithm *
choose(const CollArgs *args)
{
  return args->collective == COLL_REDUCE ? &reduce_binomial : &bcast_binomial_doubling;
}

static void
build(Sched *sched, const CollArgs *args)
{
  reduce_then_bcast(sched, args, choose);
}

const CollAlgorithm allreduce_binomial_mixed = {
    .name = "binomial-mixed",
    .collectives = "iallreduce",
    .summary = "up the binomial tree, then down the binomial-doubling one, as libnbc does",
    .build = build,
    .works_in_place = true,
};
