#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  for (int distance = 1; distance < args->size; distance++) {
    const int source = sched_wrap(args->rank - distance, args->size);
    sched_recv(sched, sched_output_block(args, source), source, STEP_NONE);
  }
  for (int distance = 1; distance < args->size; distance++)
    sched_send(sched, sched_input(args), sched_wrap(args->rank + distance, args->size), STEP_NONE);
  allgather_place_own_block(sched, args);
}

const CollAlgorithm allgather_linear = {
    .name = "linear",
    .collectives = "iallgather,iallgatherv",
    .summary = "sends the own block to every rank at once",
    .build = build,
};
