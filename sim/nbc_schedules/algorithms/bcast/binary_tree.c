#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_BINARY);
}

const CollAlgorithm bcast_binary_tree = {
    .name = "binary-tree",
    .collectives = "ibcast",
    .summary = "down a binary tree",
    .build = build,
};
