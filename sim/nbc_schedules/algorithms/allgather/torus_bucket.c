#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/bucket.h"

static void
build(Sched *sched, const CollArgs *args)
{
  ports_allgather(sched, args, &bucket_scheme, ALL_PORTS);
}

const CollAlgorithm allgather_torus_bucket = {
    .name = "torus-bucket",
    .collectives = "iallgather",
    .summary = "a ring along each dimension, on all ports",
    .build = build,
    .needs = NEEDS_TORUS,
};
