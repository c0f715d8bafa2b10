#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/bucket.h"

static void
build(Sched *sched, const CollArgs *args)
{
  ports_allreduce(sched, args, &bucket_scheme, ALL_PORTS, args->size, sched_input(args), STEP_NONE);
}

const CollAlgorithm allreduce_torus_bucket = {
    .name = "torus-bucket",
    .collectives = "iallreduce",
    .summary = "a ring along each dimension and back, on all ports",
    .build = build,
    .needs = NEEDS_COMMUTATIVE | NEEDS_TORUS,
    .works_in_place = true,
};
