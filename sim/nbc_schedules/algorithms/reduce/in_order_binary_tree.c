#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_reduce(sched, args, TREE_IN_ORDER);
}

const CollAlgorithm reduce_in_order_binary_tree = {
    .name = "in-order-binary-tree",
    .collectives = "ireduce",
    .summary = "up a binary tree that keeps rank order to the last rank, and on to the root",
    .build = build,
    .works_in_place = true,
};
