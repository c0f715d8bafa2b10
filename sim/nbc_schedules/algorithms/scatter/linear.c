/* In the v form only the root knows all the lengths, so no tree can serve it. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  if (args->rank != args->root) {
    sched_recv(sched, sched_output(args), args->root, STEP_NONE);
    return;
  }
  for (int rank = 0; rank < args->size; rank++)
    if (rank != args->root)
      sched_send(sched, sched_input_block(args, rank), rank, STEP_NONE);
  sched_copy(sched, sched_input_block(args, args->root), sched_output(args), STEP_NONE);
}

const CollAlgorithm scatter_linear = {
    .name = "linear",
    .collectives = "iscatter,iscatterv",
    .summary = "the root sends to each rank",
    .build = build,
};
