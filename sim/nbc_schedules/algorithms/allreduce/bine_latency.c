#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/swing.h"

static void
build(Sched *sched, const CollArgs *args)
{
  swing_allreduce(sched, args, SWING_WHOLE_VECTOR, ONE_PORT);
}

const CollAlgorithm allreduce_bine_latency = {
    .name = "bine-latency",
    .collectives = "iallreduce",
    .summary = "swaps everything with Swing's peers, on one port",
    .build = build,
    .needs = NEEDS_COMMUTATIVE | NEEDS_EXACT,
    .works_in_place = true,
};
