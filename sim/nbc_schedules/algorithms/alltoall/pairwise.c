/* With a power-of-two number of ranks they swap in pairs. Otherwise each sends ahead and
 * receives from behind. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"
#include "sim/nbc_schedules/patterns/line.h"

static void
one_at_a_time(Sched *sched, const CollArgs *args, gboolean swaps)
{
  const int rank = args->rank, size = args->size;
  StepId done = STEP_NONE;

  for (int round = 1; round < size; round++) {
    const int to = swaps ? rank ^ round : sched_wrap(rank + round, size);
    const int from = swaps ? to : sched_wrap(rank - round, size);
    done = sched_exchange(sched, sched_input_block(args, to), to, sched_output_block(args, from),
                          from, done);
  }
  alltoall_copy_own_block(sched, args);
}

static void
build(Sched *sched, const CollArgs *args)
{
  one_at_a_time(sched, args, is_power_of_two(args->size));
}

const CollAlgorithm alltoall_pairwise = {
    .name = "pairwise",
    .collectives = "ialltoall,ialltoallv,ialltoallw",
    .summary = "one exchange at a time",
    .build = build,
};

/* Open MPI always sends ahead. */
static void
build_openmpi(Sched *sched, const CollArgs *args)
{
  one_at_a_time(sched, args, FALSE);
}

const CollAlgorithm alltoall_pairwise_openmpi = {
    .name = "pairwise",
    .collectives = "ialltoall,ialltoallv",
    .build = build_openmpi,
};
