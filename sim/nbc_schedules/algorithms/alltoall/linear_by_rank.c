/* libnbc's order, in which all ranks aim at the same one at once. The v and w forms send nothing
 * for an empty block. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

static void
post_all(Sched *sched, const CollArgs *args, gboolean skips)
{
  for (int peer = 0; peer < args->size; peer++)
    if (peer != args->rank && (!skips || sched_output_block(args, peer).length > 0))
      alltoall_recv(sched, args, peer - args->rank, STEP_NONE);
  for (int peer = 0; peer < args->size; peer++)
    if (peer != args->rank && (!skips || sched_input_block(args, peer).length > 0))
      alltoall_send(sched, args, peer - args->rank, STEP_NONE);
  alltoall_copy_own_block(sched, args);
}

static void
build(Sched *sched, const CollArgs *args)
{
  post_all(sched, args, args->collective != COLL_ALLTOALL);
}

const CollAlgorithm alltoall_linear_by_rank = {
    .name = "linear-by-rank",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "posts all at once, and every rank sends to ranks 0, 1, 2..., as libnbc does",
    .build = build,
};

/* Open MPI's blocking alltoallv does send empty blocks. */
static void
build_openmpi(Sched *sched, const CollArgs *args)
{
  post_all(sched, args, FALSE);
}

const CollAlgorithm alltoallv_linear_by_rank_openmpi = {
    .name = "linear-by-rank",
    .collectives = "ialltoallv",
    .build = build_openmpi,
};
