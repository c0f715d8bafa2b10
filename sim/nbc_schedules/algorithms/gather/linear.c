/* In the v form only the root knows all the lengths, so no tree can serve it. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  if (args->rank != args->root) {
    sched_send(sched, sched_input(args), args->root, STEP_NONE);
    return;
  }
  for (int rank = 0; rank < args->size; rank++)
    if (rank != args->root)
      sched_recv(sched, sched_output_block(args, rank), rank, STEP_NONE);
  sched_copy(sched, sched_input(args), sched_output_block(args, args->root), STEP_NONE);
}

const CollAlgorithm gather_linear = {
    .name = "linear",
    .collectives = "igather,igatherv",
    .summary = "each rank sends to the root",
    .build = build,
};
