#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_CHAIN);
}

const CollAlgorithm bcast_chain = {
    .name = "chain",
    .collectives = "ibcast",
    .summary = "down a chain, in segments",
    .build = build,
};
