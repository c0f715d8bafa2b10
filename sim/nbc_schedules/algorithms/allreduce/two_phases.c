#include "sim/nbc_schedules/algorithms/allreduce/two_phases.h"

#include "sim/nbc_schedules/builder.h"

void
reduce_then_bcast(Sched *sched, const CollArgs *args, PhaseChoice choose)
{
  const Buf output = sched_output(args);
  CollArgs reduce = *args, bcast = *args;
  reduce.collective = COLL_REDUCE;
  bcast.collective = COLL_BCAST;

  const StepId reduced = sched_phase(
      sched, &(Phase){choose(&reduce), &reduce, sched_input(args), output, {0}}, STEP_NONE);
  sched_phase(sched, &(Phase){choose(&bcast), &bcast, BUF_EMPTY, output, {0}}, reduced);
}
