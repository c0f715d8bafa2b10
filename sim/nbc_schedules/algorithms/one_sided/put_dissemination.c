/* Signals need no handshake: their words are set aside with the communicator. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  StepId heard = STEP_NONE;

  for (long long distance = 1; distance < args->size; distance *= 2) {
    sched_signal(sched, sched_wrap(args->rank + distance, args->size), heard);
    heard = sched_wait(sched, sched_wrap(args->rank - distance, args->size), heard);
  }
}

const CollAlgorithm one_sided_put_dissemination = {
    .name = "put-dissemination",
    .collectives = "ibarrier",
    .summary = "dissemination, by words written to the peers' memory",
    .build = build,
};
