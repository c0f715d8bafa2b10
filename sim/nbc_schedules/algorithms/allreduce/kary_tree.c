#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  tree_allreduce(sched, args, TREE_KARY);
}

const CollAlgorithm allreduce_kary_tree = {
    .name = "kary-tree",
    .collectives = "iallreduce",
    .summary = "up and down a tree of coll.radix children a rank",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
