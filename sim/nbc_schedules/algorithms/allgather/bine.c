#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/swing.h"

static void
build(Sched *sched, const CollArgs *args)
{
  ports_allgather(sched, args, &swing_scheme, ONE_PORT);
}

const CollAlgorithm allgather_bine = {
    .name = "bine",
    .collectives = "iallgather",
    .summary = "doubles over Swing's peers, on one port",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
};
