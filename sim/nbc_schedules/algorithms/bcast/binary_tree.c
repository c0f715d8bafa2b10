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

static void
build_openmpi(Sched *sched, const CollArgs *args)
{
  tree_bcast(sched, args, TREE_BINARY_INTERLEAVED);
}

const CollAlgorithm bcast_binary_tree_openmpi = {
    .name = "binary-tree",
    .collectives = "ibcast",
    .build = build_openmpi,
};
