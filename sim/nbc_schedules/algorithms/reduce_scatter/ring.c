#include "sim/nbc_schedules/patterns/ring.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Line ring = line_from(args, 0);
  const Parts blocks = parts_of_input(args);
  ring_reduce_scatter(sched, &ring, &blocks, sched_output(args), STEP_NONE);
}

const CollAlgorithm reduce_scatter_ring = {
    .name = "ring",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "passes each growing sum round a ring",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
};
