#include "sim/nbc_schedules/patterns/ring.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Line ring = line_from(args, 0);
  const Parts blocks = parts_of_output(args);
  ring_allgather(sched, &ring, &blocks, allgather_place_own_block(sched, args));
}

const CollAlgorithm allgather_ring = {
    .name = "ring",
    .collectives = "iallgather,iallgatherv",
    .summary = "passes each block round a ring",
    .build = build,
};
