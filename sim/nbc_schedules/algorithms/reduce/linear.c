/* From the last rank to the first, which keeps rank order wherever the root is. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf input = sched_input(args), output = sched_output(args);
  if (args->rank != args->root) {
    sched_send(sched, input, args->root, STEP_NONE);
    return;
  }
  const Buf incoming = sched_scratch(sched, input.length);
  const int last = args->size - 1;
  StepId done = STEP_NONE;
  Buf sum = input;

  if (args->root != last) {
    /* The output may be the input, which is needed until the root's turn comes. */
    sum = sched_scratch(sched, input.length);
    done = sched_recv(sched, sum, last, done);
  }
  for (int rank = last - 1; rank >= 0; rank--) {
    const Buf result = rank <= args->root ? output : sum;
    if (rank != args->root)
      done = sched_recv(sched, incoming, rank, done);
    done = sched_reduce(sched, rank == args->root ? input : incoming, sum, result, done);
    sum = result;
  }
  sched_copy(sched, sum, output, done);
}

const CollAlgorithm reduce_linear = {
    .name = "linear",
    .collectives = "ireduce",
    .summary = "the root takes one vector after another",
    .build = build,
    .works_in_place = true,
};
