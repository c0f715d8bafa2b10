#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/barrier/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  disseminate(sched, args, 2);
}

const CollAlgorithm barrier_dissemination = {
    .name = "dissemination",
    .collectives = "ibarrier",
    .summary = "signals the rank 1, 2, 4... ahead",
    .build = build,
};
