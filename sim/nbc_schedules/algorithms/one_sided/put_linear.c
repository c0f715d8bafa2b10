#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/one_sided/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int rank = args->rank, size = args->size;

  for (int distance = 1; distance < size; distance++) {
    const int origin = sched_wrap(rank - distance, size);
    if (direct_block(args, origin, rank).source.length > 0)
      sched_signal(sched, origin, STEP_NONE);
  }
  for (int distance = 1; distance < size; distance++) {
    const int target = sched_wrap(rank + distance, size);
    const DirectBlock block = direct_block(args, rank, target);
    if (block.source.length > 0)
      sched_put_signal(sched, block.source, block.target, target,
                       sched_wait(sched, target, STEP_NONE));
  }
  for (int distance = 1; distance < size; distance++) {
    const int origin = sched_wrap(rank - distance, size);
    if (direct_block(args, origin, rank).source.length > 0)
      sched_wait(sched, origin, STEP_NONE);
  }
  direct_copy_own_block(sched, args);
}

const CollAlgorithm one_sided_put_linear = {
    .name = "put-linear",
    .collectives = DIRECT_COLLECTIVES,
    .summary = "puts each block as soon as its target is ready",
    .build = build,
};
