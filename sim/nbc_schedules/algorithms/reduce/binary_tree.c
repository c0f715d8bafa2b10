#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_BINARY);
}

const CollAlgorithm reduce_binary_tree = {
    .name = "binary-tree",
    .collectives = "ireduce",
    .summary = "up a binary tree",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};

static void
build_openmpi(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_BINARY_INTERLEAVED);
}

const CollAlgorithm reduce_binary_tree_openmpi = {
    .name = "binary-tree",
    .collectives = "ireduce",
    .build = build_openmpi,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
