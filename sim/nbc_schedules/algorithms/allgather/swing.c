#include "sim/nbc_schedules/patterns/swing.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  ports_allgather(sched, args, &swing_scheme, ALL_PORTS);
}

const CollAlgorithm allgather_swing = {
    .name = "swing",
    .collectives = "iallgather",
    .summary = "doubles over Swing's peers, on all ports of a torus",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
