#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Neighbors *neighbors = &args->neighbors;
  for (int turn = 0; turn < neighbors->source_count; turn++) {
    /* On a periodic side of 1 or 2, both neighbours are one rank. What it sends down comes first,
     * and must land in the block from above. */
    const int index = neighbors->cartesian ? turn ^ 1 : turn;
    if (neighbors->sources[index] >= 0)
      sched_recv(sched, sched_output_block(args, index), neighbors->sources[index], STEP_NONE);
  }
  for (int index = 0; index < neighbors->destination_count; index++)
    if (neighbors->destinations[index] >= 0)
      sched_send(sched, sched_input_block(args, index), neighbors->destinations[index], STEP_NONE);
}

const CollAlgorithm neighbor_linear = {
    .name = "linear",
    .collectives = "ineighbor_allgather,ineighbor_allgatherv,ineighbor_alltoall,"
                   "ineighbor_alltoallv,ineighbor_alltoallw",
    .summary = "exchanges with all neighbours at once",
    .build = build,
};
