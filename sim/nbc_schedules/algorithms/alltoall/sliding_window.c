#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int window = MIN(args->window, args->size);
  g_autofree StepId *lanes = g_new(StepId, window);

  for (int distance = 1; distance < args->size; distance++) {
    StepId *lane = &lanes[distance % window];
    const StepId after = distance > window ? *lane : STEP_NONE;
    const StepId received = alltoall_recv(sched, args, distance, after);
    *lane = sched_join(sched, received, alltoall_send(sched, args, -distance, after));
  }
  alltoall_copy_own_block(sched, args);
}

const CollAlgorithm alltoall_sliding_window = {
    .name = "sliding-window",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "keeps coll.window exchanges open, starting one as one ends",
    .build = build,
};
