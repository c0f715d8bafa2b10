#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_CHAINS);
}

const CollAlgorithm reduce_k_chain = {
    .name = "k-chain",
    .collectives = "ireduce",
    .summary = "up coll.radix chains, in segments",
    .build = build,
    .works_in_place = true,
};
