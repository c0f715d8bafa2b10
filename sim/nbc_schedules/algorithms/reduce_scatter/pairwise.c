#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int rank = args->rank, size = args->size;
  const Buf output = sched_output(args), incoming = sched_scratch(sched, output.length);
  Buf sum = sched_input_block(args, rank);
  StepId done = STEP_NONE;

  for (int distance = 1; distance < size; distance++) {
    const int to = sched_wrap(rank + distance, size), from = sched_wrap(rank - distance, size);
    done = sched_exchange(sched, sched_input_block(args, to), to, incoming, from, done);
    done = sched_reduce(sched, incoming, sum, output, done);
    sum = output;
  }
  sched_copy(sched, sum, output, done);
}

const CollAlgorithm reduce_scatter_pairwise = {
    .name = "pairwise",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "sends each block straight to its rank, one at a time",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
};
