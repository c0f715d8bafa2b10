#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int rank = args->rank, size = args->size;
  Buf outgoing = sched_input(args);
  const Buf spare = sched_scratch(sched, MIN(size - 1, 2) * outgoing.length);
  StepId done = STEP_NONE;

  for (int round = 0; round < size - 1; round++) {
    const Buf incoming = sched_slice(spare, round % 2 * outgoing.length, outgoing.length);
    done = sched_exchange(sched, outgoing, sched_wrap(rank + 1, size), incoming,
                          sched_wrap(rank - 1, size), done);
    done = sched_copy(sched, sched_slice(incoming, rank * args->bytes, args->bytes),
                      sched_output_block(args, sched_wrap(rank - round - 1, size)), done);
    outgoing = incoming;
  }
  alltoall_copy_own_block(sched, args);
}

const CollAlgorithm alltoall_ring = {
    .name = "ring",
    .collectives = "ialltoall",
    .summary = "passes whole inputs round a ring, keeping a block of each",
    .build = build,
};
