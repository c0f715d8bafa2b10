/* Open MPI's blocking basic_linear, which sends nothing for an empty block. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  if (args->rank != args->root) {
    if (sched_input(args).length > 0)
      sched_send(sched, sched_input(args), args->root, STEP_NONE);
    return;
  }
  StepId done = STEP_NONE;
  for (int rank = 0; rank < args->size; rank++) {
    const Buf block = sched_output_block(args, rank);
    if (rank == args->root)
      done = sched_copy(sched, sched_input(args), block, done);
    else if (block.length > 0)
      done = sched_recv(sched, block, rank, done);
  }
}

const CollAlgorithm gather_linear_in_turn = {
    .name = "linear-in-turn",
    .collectives = "igather,igatherv",
    .summary = "the root receives from one rank after another",
    .build = build,
};
