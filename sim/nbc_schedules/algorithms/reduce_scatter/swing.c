#include "sim/nbc_schedules/patterns/swing.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  ports_reduce_scatter(sched, args, &swing_scheme, ALL_PORTS);
}

const CollAlgorithm reduce_scatter_swing = {
    .name = "swing",
    .collectives = "ireduce_scatter_block",
    .summary = "halves over Swing's peers, on all ports of a torus",
    .build = build,
    .needs = NEEDS_COMMUTATIVE | NEEDS_POWER_OF_TWO,
};
