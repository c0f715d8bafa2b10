/* The rounds of `pairwise`. All the handshakes come first, so that a round takes one trip. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/one_sided/direct.h"
#include "sim/nbc_schedules/patterns/line.h"

static int
peer_in(const CollArgs *args, int round, int direction)
{
  return is_power_of_two(args->size) ? args->rank ^ round
                                     : sched_wrap(args->rank + direction * round, args->size);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const int rounds = args->bytes > 0 ? args->size - 1 : 0;
  const StepId first_wait = sched_mark(sched);
  StepId done = STEP_NONE;

  /* Between two ranks, the signal that says "ready" must be added first at both. */
  for (int round = 1; round <= rounds; round++)
    sched_wait(sched, peer_in(args, round, 1), STEP_NONE);
  for (int round = 1; round <= rounds; round++)
    sched_signal(sched, peer_in(args, round, -1), STEP_NONE);

  for (int round = 1; round <= rounds; round++) {
    const int target = peer_in(args, round, 1);
    const DirectBlock block = direct_block(args, args->rank, target);
    const StepId ready = sched_join(sched, done, first_wait + round - 1);
    const StepId sent = sched_put_signal(sched, block.source, block.target, target, ready);
    done = sched_join(sched, sent, sched_wait(sched, peer_in(args, round, -1), STEP_NONE));
  }
  direct_copy_own_block(sched, args);
}

const CollAlgorithm one_sided_put_pairwise = {
    .name = "put-pairwise",
    .collectives = "ialltoall",
    .summary = "one put at a time, after one handshake with every rank",
    .build = build,
};
