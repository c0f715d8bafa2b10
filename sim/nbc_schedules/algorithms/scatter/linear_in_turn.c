/* Open MPI's blocking basic_linear, which sends nothing for an empty block. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  if (args->rank != args->root) {
    if (sched_output(args).length > 0)
      sched_recv(sched, sched_output(args), args->root, STEP_NONE);
    return;
  }
  StepId done = STEP_NONE;
  for (int rank = 0; rank < args->size; rank++) {
    const Buf block = sched_input_block(args, rank);
    if (rank == args->root)
      done = sched_copy(sched, block, sched_output(args), done);
    else if (block.length > 0)
      done = sched_send(sched, block, rank, done);
  }
}

const CollAlgorithm scatter_linear_in_turn = {
    .name = "linear-in-turn",
    .collectives = "iscatter,iscatterv",
    .summary = "the root sends to one rank after another",
    .build = build,
};
