#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/swing.h"

static void
build(Sched *sched, const CollArgs *args)
{
  ports_reduce_scatter(sched, args, &swing_scheme, ONE_PORT);
}

const CollAlgorithm reduce_scatter_bine = {
    .name = "bine",
    .collectives = "ireduce_scatter_block",
    .summary = "halves over Swing's peers, on one port",
    .build = build,
    .needs = NEEDS_COMMUTATIVE | NEEDS_POWER_OF_TWO,
};
