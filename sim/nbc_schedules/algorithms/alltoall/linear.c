#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  for (int distance = 1; distance < args->size; distance++)
    alltoall_recv(sched, args, -distance, STEP_NONE);
  for (int distance = 1; distance < args->size; distance++)
    alltoall_send(sched, args, distance, STEP_NONE);
  alltoall_copy_own_block(sched, args);
}

const CollAlgorithm alltoall_linear = {
    .name = "linear",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "posts all receives and sends at once",
    .build = build,
};
