#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_CHAINS);
}

const CollAlgorithm bcast_k_chain = {
    .name = "k-chain",
    .collectives = "ibcast",
    .summary = "down coll.radix chains, in segments",
    .build = build,
};
