/* MPICH's naive allreduce, and Open MPI's nonoverlapping one. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allreduce/two_phases.h"
#include "sim/nbc_schedules/selection/rules.h"

static const CollAlgorithm *
choose(const CollArgs *args)
{
  return rules_choose_phase(args, hierarchy_of(args));
}

static void
build(Sched *sched, const CollArgs *args)
{
  reduce_then_bcast(sched, args, choose);
}

const CollAlgorithm allreduce_reduce_bcast = {
    .name = "reduce-bcast",
    .collectives = "iallreduce",
    .summary = "a reduce to rank 0, then a bcast, each as the rules choose",
    .build = build,
    .works_in_place = true,
};
