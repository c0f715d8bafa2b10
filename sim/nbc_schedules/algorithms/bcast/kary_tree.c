#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_KARY);
}

const CollAlgorithm bcast_kary_tree = {
    .name = "kary-tree",
    .collectives = "ibcast",
    .summary = "down a tree of coll.radix children a rank",
    .build = build,
};
