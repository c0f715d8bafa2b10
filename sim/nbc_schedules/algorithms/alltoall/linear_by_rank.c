/* libnbc's order, in which all ranks aim at the same one at once. The v and w forms send nothing
 * for an empty block. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const gboolean skips = args->collective != COLL_ALLTOALL;
  for (int peer = 0; peer < args->size; peer++)
    if (peer != args->rank && (!skips || sched_output_block(args, peer).length > 0))
      alltoall_recv(sched, args, peer - args->rank, STEP_NONE);
  for (int peer = 0; peer < args->size; peer++)
    if (peer != args->rank && (!skips || sched_input_block(args, peer).length > 0))
      alltoall_send(sched, args, peer - args->rank, STEP_NONE);
  alltoall_copy_own_block(sched, args);
}

const CollAlgorithm alltoall_linear_by_rank = {
    .name = "linear-by-rank",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "posts all at once, and every rank sends to ranks 0, 1, 2..., as libnbc does",
    .build = build,
};
