/* No rank has children in both trees, so each sends as much as it receives. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

const CollAlgorithm bcast_double_binary_tree = {
    .name = "double-binary-tree",
    .collectives = "ibcast",
    .summary = "half down each of two binary trees, in segments",
    .build = twin_trees,
};
