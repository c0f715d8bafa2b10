#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

const CollAlgorithm reduce_double_binary_tree = {
    .name = "double-binary-tree",
    .collectives = "ireduce",
    .summary = "half up each of two binary trees, in segments",
    .build = twin_trees,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
