#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_TOPOLOGY_AWARE_K);
}

const CollAlgorithm bcast_topology_aware_k = {
    .name = "topology-aware-k",
    .collectives = "ibcast",
    .summary = "down topology-aware's levels, with coll.radix children a rank in all",
    .build = build,
};
