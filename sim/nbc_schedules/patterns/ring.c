#include "sim/nbc_schedules/patterns/ring.h"

static int
behind(const Line *ring, int distance)
{
  return sched_wrap(ring->own - distance, ring->size);
}

StepId
ring_reduce_scatter(Sched *sched, const Line *ring, const Parts *input, Buf result, StepId after)
{
  const int rounds = ring->size - 1;
  if (rounds == 0)
    return sched_copy(sched, parts_one(input, 0), result, after);

  const int next = line_rank(ring, ring->own + 1), previous = line_rank(ring, ring->own - 1);
  const gsize longest = parts_longest(input);
  /* One fills while the other is sent. */
  const Buf spare = sched_scratch(sched, MIN(rounds, 2) * longest);
  Buf outgoing = parts_one(input, behind(ring, 1));

  for (int round = 0; round < rounds; round++) {
    const Buf own = parts_one(input, behind(ring, round + 2));
    const Buf incoming = sched_slice(spare, round % 2 * longest, own.length);
    const StepId received = sched_recv(sched, incoming, previous, after);
    const StepId sent = sched_send(sched, outgoing, next, after);
    outgoing = round == rounds - 1 ? result : incoming;
    after = sched_also_after(sched, sched_reduce(sched, incoming, own, outgoing, received), sent);
  }
  return after;
}

StepId
ring_allgather(Sched *sched, const Line *ring, const Parts *vector, StepId after)
{
  const int next = line_rank(ring, ring->own + 1), previous = line_rank(ring, ring->own - 1);
  for (int round = 0; round < ring->size - 1; round++)
    after = sched_exchange(sched, parts_one(vector, behind(ring, round)), next,
                           parts_landing(vector, behind(ring, round + 1), 1), previous, after);
  return after;
}
