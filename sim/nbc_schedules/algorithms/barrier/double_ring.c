#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int next = sched_wrap(args->rank + 1, args->size);
  const int previous = sched_wrap(args->rank - 1, args->size);
  StepId done = STEP_NONE;

  for (int turn = 0; turn < 2 && args->size > 1; turn++) {
    if (args->rank > 0)
      done = sched_recv(sched, BUF_EMPTY, previous, done);
    done = sched_send(sched, BUF_EMPTY, next, done);
    if (args->rank == 0)
      done = sched_recv(sched, BUF_EMPTY, previous, done);
  }
}

const CollAlgorithm barrier_double_ring = {
    .name = "double-ring",
    .collectives = "ibarrier",
    .summary = "a signal goes round the ranks twice",
    .build = build,
};
