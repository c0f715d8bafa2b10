#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_CHAIN);
}

const CollAlgorithm reduce_chain = {
    .name = "chain",
    .collectives = "ireduce",
    .summary = "up a chain, in segments",
    .build = build,
    .works_in_place = true,
};
