/* With a power-of-two number of ranks they swap in pairs. Otherwise each sends ahead and
 * receives from behind. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"
#include "sim/nbc_schedules/patterns/line.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int rank = args->rank, size = args->size;
  const gboolean swaps = is_power_of_two(size);
  StepId done = STEP_NONE;

  for (int round = 1; round < size; round++) {
    const int to = swaps ? rank ^ round : sched_wrap(rank + round, size);
    const int from = swaps ? to : sched_wrap(rank - round, size);
    done = sched_exchange(sched, sched_input_block(args, to), to, sched_output_block(args, from),
                          from, done);
  }
  alltoall_copy_own_block(sched, args);
}

const CollAlgorithm alltoall_pairwise = {
    .name = "pairwise",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "one exchange at a time",
    .build = build,
};
