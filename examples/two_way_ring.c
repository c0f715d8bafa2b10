/* An allgather that passes blocks round the ring in both directions at once, so it takes half the
 * rounds of `ring`. docs/writing-an-algorithm.md goes through it.
 *
 *   ./simulate verify --scenario iallgather --algorithm examples/two_way_ring.c
 *   ./simulate --platform torus:16 --scenario iallgather --algorithm ring,examples/two_way_ring.c
 */
#include <fencepost/schedule.h>

/* In each round, sends on the block that the round before brought in. */
static void
pass_blocks(Sched *sched, const CollArgs *args, int direction, int rounds)
{
  const int next = sched_wrap(args->rank + direction, args->size);
  const int previous = sched_wrap(args->rank - direction, args->size);
  Buf block = sched_input(args);
  StepId arrived = STEP_NONE;

  for (int round = 1; round <= rounds; round++) {
    sched_send(sched, block, next, arrived);
    block = sched_output_block(args, sched_wrap(args->rank - direction * round, args->size));
    arrived = sched_recv(sched, block, previous, STEP_NONE);
  }
}

static void
two_way_ring(Sched *sched, const CollArgs *args)
{
  pass_blocks(sched, args, +1, args->size / 2);
  pass_blocks(sched, args, -1, (args->size - 1) / 2);
  sched_copy(sched, sched_input(args), sched_output_block(args, args->rank), STEP_NONE);
}

const CollAlgorithm fencepost_algorithms[] = {
    {.name = "two-way-ring", .collectives = "iallgather,iallgatherv", .build = two_way_ring},
    {0},
};
