/* One handshake serves all the rounds, since each has a place of its own at the next rank. */
#include "sim/nbc_schedules/algorithms/algorithms.h"

typedef struct {
  Sched *sched;
  int next, previous;
  StepId put; /* the latest, or the handshake: signals must leave in their order */
} Ring;

static Ring
shake_hands(Sched *sched, const CollArgs *args)
{
  Ring ring = {sched, sched_wrap(args->rank + 1, args->size),
               sched_wrap(args->rank - 1, args->size), STEP_NONE};

  if (args->size > 1) {
    sched_signal(sched, ring.previous, STEP_NONE);
    ring.put = sched_wait(sched, ring.next, STEP_NONE);
  }
  return ring;
}

/* Returns a step that is done when the previous rank's put of this round has landed. */
static StepId
pass_on(Ring *ring, Buf data, Buf remote, StepId after)
{
  ring->put = sched_put_signal(ring->sched, data, remote, ring->next,
                               sched_join(ring->sched, ring->put, after));
  return sched_wait(ring->sched, ring->previous, STEP_NONE);
}

static void
allgather(Sched *sched, const CollArgs *args)
{
  Ring ring = shake_hands(sched, args);
  StepId arrived = STEP_NONE;

  for (int round = 0; round < args->size - 1; round++) {
    const Buf block = sched_output_block(args, sched_wrap(args->rank - round, args->size));
    arrived = pass_on(&ring, round == 0 ? sched_input(args) : block, block, arrived);
  }
  sched_copy(sched, sched_input(args), sched_output_block(args, args->rank), STEP_NONE);
}

static Buf
part_behind(const CollArgs *args, Buf whole, int distance)
{
  return sched_part(args, whole, sched_wrap(args->rank - distance, args->size), args->size);
}

/* Partial sums land in scratch. Whole ones land in the output, where the partial sum that they
 * replace has gone into them. */
static void
allreduce(Sched *sched, const CollArgs *args)
{
  const Buf input = sched_input(args), output = sched_output(args);
  const Buf landing = sched_scratch(sched, args->size > 1 ? args->bytes : 0);
  Ring ring = shake_hands(sched, args);
  StepId ready = args->size == 1 ? sched_copy(sched, input, output, STEP_NONE) : STEP_NONE;

  for (int round = 0; round < args->size - 1; round++) {
    const StepId arrived = pass_on(&ring, part_behind(args, round == 0 ? input : output, round),
                                   part_behind(args, landing, round), ready);
    ready = sched_reduce(sched, part_behind(args, landing, round + 1),
                         part_behind(args, input, round + 1), part_behind(args, output, round + 1),
                         arrived);
  }
  for (int round = 0; round < args->size - 1; round++) {
    const Buf sum = part_behind(args, output, round - 1);
    ready = pass_on(&ring, sum, sum, ready);
  }
}

const CollAlgorithm one_sided_put_ring = {
    .name = "put-ring",
    .collectives = "iallgather,iallgatherv",
    .summary = "the ring, by puts",
    .build = allgather,
};

const CollAlgorithm one_sided_put_ring_allreduce = {
    .name = "put-ring",
    .collectives = "iallreduce",
    .summary = "the ring, by puts",
    .build = allreduce,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
