/* In the v form only the root knows all the lengths, so no tree can serve it. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
all_at_once(Sched *sched, const CollArgs *args, size_t least)
{
  if (args->rank != args->root) {
    if (sched_input(args).length >= least)
      sched_send(sched, sched_input(args), args->root, STEP_NONE);
    return;
  }
  for (int rank = 0; rank < args->size; rank++)
    if (rank != args->root && sched_output_block(args, rank).length >= least)
      sched_recv(sched, sched_output_block(args, rank), rank, STEP_NONE);
  sched_copy(sched, sched_input(args), sched_output_block(args, args->root), STEP_NONE);
}

static void
build(Sched *sched, const CollArgs *args)
{
  all_at_once(sched, args, 0);
}

const CollAlgorithm gather_linear = {
    .name = "linear",
    .collectives = "igather,igatherv",
    .summary = "each rank sends to the root",
    .build = build,
};

/* MPICH sends nothing for an empty block. */
static void
build_mpich(Sched *sched, const CollArgs *args)
{
  all_at_once(sched, args, 1);
}

const CollAlgorithm gather_linear_mpich = {
    .name = "linear",
    .collectives = "igatherv",
    .build = build_mpich,
};
