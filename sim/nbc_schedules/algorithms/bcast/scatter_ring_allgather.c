#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/ring.h"
#include "sim/nbc_schedules/patterns/subtrees.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Line ring = line_from(args, args->root);
  Parts vector;
  const StepId scattered = tree_scatter_vector(sched, args, TREE_BINOMIAL, &vector);
  ring_allgather(sched, &ring, &vector, scattered);
}

const CollAlgorithm bcast_scatter_ring_allgather = {
    .name = "scatter-ring-allgather",
    .collectives = "ibcast",
    .summary = "a binomial scatter, then a ring allgather",
    .build = build,
};
