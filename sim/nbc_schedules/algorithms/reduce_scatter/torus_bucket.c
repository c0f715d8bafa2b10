#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/bucket.h"

static void
build(Sched *sched, const CollArgs *args)
{
  ports_reduce_scatter(sched, args, &bucket_scheme, ALL_PORTS);
}

const CollAlgorithm reduce_scatter_torus_bucket = {
    .name = "torus-bucket",
    .collectives = "ireduce_scatter_block",
    .summary = "a ring along each dimension, on all ports",
    .build = build,
    .needs = NEEDS_COMMUTATIVE | NEEDS_TORUS,
};
