#include "sim/nbc_schedules/patterns/ring.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Line ring = line_from(args, 0);
  const Parts input = parts_even(sched_input(args), args->size, args->element);
  const Parts output = parts_in(input, sched_output(args));
  const Buf own = parts_one(&output, args->rank);
  ring_allgather(sched, &ring, &output, ring_reduce_scatter(sched, &ring, &input, own, STEP_NONE));
}

const CollAlgorithm allreduce_ring = {
    .name = "ring",
    .collectives = "iallreduce",
    .summary = "a ring reduce-scatter, then a ring allgather",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
