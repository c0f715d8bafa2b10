#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

const CollAlgorithm allreduce_double_binary_tree = {
    .name = "double-binary-tree",
    .collectives = "iallreduce",
    .summary = "half up and down each of two binary trees, in segments",
    .build = twin_trees,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
