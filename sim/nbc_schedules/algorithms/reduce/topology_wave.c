#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_TOPOLOGY_WAVE);
}

const CollAlgorithm reduce_topology_wave = {
    .name = "topology-wave",
    .collectives = "ireduce",
    .summary = "up the tree that the coll.wave_* times favour, grown host by host",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
