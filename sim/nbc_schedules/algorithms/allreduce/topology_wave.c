#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_allreduce(sched, args, TREE_TOPOLOGY_WAVE);
}

const CollAlgorithm allreduce_topology_wave = {
    .name = "topology-wave",
    .collectives = "iallreduce",
    .summary = "up and down the tree that the coll.wave_* times favour, grown host by host",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
