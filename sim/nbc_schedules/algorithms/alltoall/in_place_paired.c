/* libnbc's all-to-all for MPI_IN_PLACE. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf spare_ahead = alltoall_spare(sched, args), spare_behind = alltoall_spare(sched, args);
  StepId done = STEP_NONE;

  for (int distance = 1; distance <= args->size / 2; distance++) {
    const int ahead = sched_wrap(args->rank + distance, args->size);
    const int behind = sched_wrap(args->rank - distance, args->size);
    const StepId mark = sched_mark(sched);
    alltoall_swap(sched, args, ahead, spare_ahead, done);
    if (behind != ahead)
      alltoall_swap(sched, args, behind, spare_behind, done);
    done = sched_join_since(sched, mark);
  }
  alltoall_copy_own_block(sched, args);
}

const CollAlgorithm alltoall_in_place_paired = {
    .name = "in-place-paired",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "swaps with the ranks 1, 2, 3... ahead and behind, through two spare blocks",
    .build = build,
    .works_in_place = true,
};
