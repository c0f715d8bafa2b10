#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/barrier/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  disseminate(sched, args, args->radix);
}

const CollAlgorithm barrier_k_dissemination = {
    .name = "k-dissemination",
    .collectives = "ibarrier",
    .summary = "signals coll.radix - 1 ranks in each round",
    .build = build,
};
