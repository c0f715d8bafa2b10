/* The v and w forms send nothing for an empty block. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int size = args->size;
  const gboolean skips = args->collective != COLL_ALLTOALL;
  StepId done = STEP_NONE;

  for (int first = 1, end; first < size; first = end) {
    const StepId mark = sched_mark(sched);
    end = first + MIN(args->window, size - first);
    for (int distance = first; distance < end; distance++)
      if (!skips || sched_output_block(args, sched_wrap(args->rank + distance, size)).length > 0)
        alltoall_recv(sched, args, distance, done);
    for (int distance = first; distance < end; distance++)
      if (!skips || sched_input_block(args, sched_wrap(args->rank - distance, size)).length > 0)
        alltoall_send(sched, args, -distance, done);
    done = sched_end_round(sched, mark, done);
  }
  alltoall_copy_own_block(sched, args);
}

const CollAlgorithm alltoall_scattered = {
    .name = "scattered",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "coll.window exchanges at a time, each batch awaited",
    .build = build,
};
