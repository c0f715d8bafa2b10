/* The bits of a slot's number are the steps of Swing that its block takes. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/forwarding.h"
#include "sim/nbc_schedules/patterns/swing.h"

static int
destination(int rank, int slot, int size)
{
  for (int step = 0; slot >> step > 0; step++)
    if (slot >> step & 1)
      rank = swing_peer(rank, step, size);
  return rank;
}

static int
source(int rank, int slot, int size)
{
  for (int step = g_bit_nth_msf((gulong) slot, -1); step >= 0; step--)
    if (slot >> step & 1)
      rank = swing_peer(rank, step, size);
  return rank;
}

static int
slot_from(int rank, int holder, int size)
{
  int slot = 0;
  while (holder != rank) {
    const int step = swing_first_step(holder, rank, size);
    holder = swing_peer(holder, step, size);
    slot |= 1 << step;
  }
  return slot;
}

static void
build(Sched *sched, const CollArgs *args)
{
  static const Routing routing = {destination, source, slot_from};
  alltoall_forward(sched, args, &routing, 2);
}

const CollAlgorithm alltoall_bine = {
    .name = "bine",
    .collectives = "ialltoall",
    .summary = "forwards half of the blocks to each of Swing's peers",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
