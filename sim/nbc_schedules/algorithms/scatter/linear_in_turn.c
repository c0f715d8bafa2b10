/* Open MPI's blocking basic_linear. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  if (args->rank != args->root) {
    sched_recv(sched, sched_output(args), args->root, STEP_NONE);
    return;
  }
  StepId done = STEP_NONE;
  for (int rank = 0; rank < args->size; rank++) {
    const Buf block = sched_input_block(args, rank);
    done = rank == args->root ? sched_copy(sched, block, sched_output(args), done)
                              : sched_send(sched, block, rank, done);
  }
}

const CollAlgorithm scatter_linear_in_turn = {
    .name = "linear-in-turn",
    .collectives = "iscatter,iscatterv",
    .summary = "the root sends to one rank after another",
    .build = build,
};
