#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_FLAT);
}

const CollAlgorithm bcast_linear = {
    .name = "linear",
    .collectives = "ibcast",
    .summary = "the root sends to each rank",
    .build = build,
};
