#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_allreduce(sched, args, TREE_BINARY);
}

const CollAlgorithm allreduce_binary_tree = {
    .name = "binary-tree",
    .collectives = "iallreduce",
    .summary = "up and down a binary tree",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
