#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_TOPOLOGY_WAVE);
}

const CollAlgorithm bcast_topology_wave = {
    .name = "topology-wave",
    .collectives = "ibcast",
    .summary = "down the tree that the coll.wave_* times favour, grown host by host",
    .build = build,
};
