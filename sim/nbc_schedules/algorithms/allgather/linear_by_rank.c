/* libnbc's order, in which all ranks aim at the same one at once. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  for (int peer = 0; peer < args->size; peer++)
    if (peer != args->rank)
      sched_recv(sched, sched_output_block(args, peer), peer, STEP_NONE);
  for (int peer = 0; peer < args->size; peer++)
    if (peer != args->rank)
      sched_send(sched, sched_input(args), peer, STEP_NONE);
  allgather_place_own_block(sched, args);
}

const CollAlgorithm allgather_linear_by_rank = {
    .name = "linear-by-rank",
    .collectives = "iallgather,iallgatherv",
    .summary = "sends the own block to ranks 0, 1, 2... at once, as libnbc's iallgather does",
    .build = build,
};
