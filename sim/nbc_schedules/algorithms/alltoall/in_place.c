/* MPICH's all-to-all for MPI_IN_PLACE. Taking the pairs in lexical order cannot deadlock. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf spare = alltoall_spare(sched, args);
  StepId done = STEP_NONE;
  for (int peer = 0; peer < args->size; peer++)
    if (peer != args->rank)
      done = alltoall_swap(sched, args, peer, spare, done);
  alltoall_copy_own_block(sched, args);
}

const CollAlgorithm alltoall_in_place = {
    .name = "in-place",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "swaps with ranks 0, 1, 2... through one spare block",
    .build = build,
    .works_in_place = true,
};
