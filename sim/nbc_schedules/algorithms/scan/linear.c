#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const bool inclusive = args->collective == COLL_SCAN, is_last = args->rank == args->size - 1;
  const Buf input = sched_input(args), output = sched_output(args);

  if (args->rank == 0) {
    if (!is_last)
      sched_send(sched, input, 1, STEP_NONE);
    if (inclusive)
      sched_copy(sched, input, output, STEP_NONE);
    return;
  }
  const Buf prefix = args->in_place ? sched_scratch(sched, args->bytes) : output;
  const Buf total = inclusive ? output : sched_scratch(sched, args->bytes);
  StepId done = sched_recv(sched, prefix, args->rank - 1, STEP_NONE);
  if (inclusive || !is_last)
    done = sched_reduce(sched, prefix, input, total, done);
  if (!is_last)
    sched_send(sched, total, args->rank + 1, done);
  if (!inclusive)
    sched_copy(sched, prefix, output, done);
}

const CollAlgorithm scan_linear = {
    .name = "linear",
    .collectives = "iscan,iexscan",
    .summary = "passes the prefix from each rank to the next",
    .build = build,
    .works_in_place = true,
};
