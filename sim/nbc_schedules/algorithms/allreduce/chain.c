#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_allreduce(sched, args, TREE_CHAIN);
}

const CollAlgorithm allreduce_chain = {
    .name = "chain",
    .collectives = "iallreduce",
    .summary = "up and down a chain, in segments",
    .build = build,
    .works_in_place = true,
};
