/* Bine's broadcast of long messages. The halves go between near peers, and only the small pieces
 * travel far. No rank is sent what it has had since the scatter. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/swing.h"

/* The step of the scatter that reaches the index; -1 for the root, which is index 0. */
static int
step_of_arrival(int index, int size)
{
  int step = -1;

  for (int holder = 0; holder != index; holder = swing_peer(holder, step, size))
    step = swing_first_step(holder, index, size);
  return step;
}

/* What the index keeps in that step. */
static Buf
kept(const Parts *parts, int index, int step)
{
  int first = 0, count = parts->count;

  for (int earlier = 0; earlier <= step; earlier++) {
    count /= 2;
    first += swing_half(index, earlier, parts->count) * count;
  }
  return parts_range(parts, first, count);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Line line = line_from(args, args->root);
  const Parts parts = parts_even(sched_output(args), args->size, 1);
  const int steps = g_bit_nth_lsf(args->size, -1), arrival = step_of_arrival(line.own, line.size);
  StepId done = STEP_NONE;

  for (int step = MAX(arrival, 0); step < steps; step++) {
    const int peer = swing_peer(line.own, step, line.size);
    done = step == arrival
               ? sched_recv(sched, kept(&parts, line.own, step), line_rank(&line, peer), done)
               : sched_send(sched, kept(&parts, peer, step), line_rank(&line, peer), done);
  }
  for (int step = steps - 1; step >= 0; step--) {
    const int peer = swing_peer(line.own, step, line.size), rank = line_rank(&line, peer);
    const Buf own = kept(&parts, line.own, step), other = kept(&parts, peer, step);
    if (step > arrival)
      done = sched_send(sched, own, rank, done);
    else if (step == arrival)
      done = sched_recv(sched, other, rank, done);
    else
      done = sched_exchange(sched, own, rank, other, rank, done);
  }
}

const CollAlgorithm bcast_bine_scatter_allgather = {
    .name = "bine-scatter-allgather",
    .collectives = "ibcast",
    .summary = "scatters by halves over Swing's peers, and gathers back",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
