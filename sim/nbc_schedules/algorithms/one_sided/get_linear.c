#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/one_sided/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int rank = args->rank, size = args->size;

  for (int distance = 1; distance < size; distance++) {
    const int reader = sched_wrap(rank + distance, size);
    if (direct_block(args, rank, reader).source.length > 0)
      sched_signal(sched, reader, STEP_NONE);
  }
  for (int distance = 1; distance < size; distance++) {
    const int owner = sched_wrap(rank - distance, size);
    const DirectBlock block = direct_block(args, owner, rank);
    if (block.source.length > 0) {
      const StepId ready = sched_wait(sched, owner, STEP_NONE);
      sched_signal(sched, owner, sched_get(sched, block.target, block.source, owner, ready));
    }
  }
  for (int distance = 1; distance < size; distance++) {
    const int reader = sched_wrap(rank + distance, size);
    if (direct_block(args, rank, reader).source.length > 0)
      sched_wait(sched, reader, STEP_NONE);
  }
  direct_copy_own_block(sched, args);
}

const CollAlgorithm one_sided_get_linear = {
    .name = "get-linear",
    .collectives = DIRECT_COLLECTIVES,
    .summary = "gets each block as soon as its owner is ready",
    .build = build,
};
