#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/swing.h"

static void
build(Sched *sched, const CollArgs *args)
{
  swing_allreduce(sched, args, SWING_HALVING, ONE_PORT);
}

const CollAlgorithm allreduce_bine = {
    .name = "bine",
    .collectives = "iallreduce",
    .summary = "halves and doubles over Swing's peers, on one port",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
