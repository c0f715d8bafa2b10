#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/builder.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf input = sched_input(args);
  const Buf sums = sched_scratch(sched, args->rank == 0 ? input.length : 0);
  CollArgs reduce = *args, scatter = *args;
  reduce.collective = COLL_REDUCE;
  reduce.bytes = input.length;
  scatter.collective = COLL_SCATTERV;
  reduce.in_place = scatter.in_place = false;

  const StepId reduced =
      sched_phase(sched, &(Phase){&reduce_binomial, &reduce, input, sums, {0}}, STEP_NONE);
  sched_phase(sched, &(Phase){&scatter_linear, &scatter, sums, sched_output(args), {0}}, reduced);
}

const CollAlgorithm reduce_scatter_binomial = {
    .name = "binomial",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "a binomial reduce to rank 0, then a linear scatter",
    .build = build,
};
