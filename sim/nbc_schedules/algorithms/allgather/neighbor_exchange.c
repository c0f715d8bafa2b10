#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int rank = args->rank, size = args->size;
  const Parts blocks = parts_of_output(args);
  StepId done = allgather_place_own_block(sched, args);
  Buf outgoing = parts_one(&blocks, rank);

  for (int round = 0; round < size / 2; round++) {
    const int direction = (rank + round) % 2 == 0 ? 1 : -1;
    const int peer = sched_wrap(rank + direction, size);
    const int pair = sched_wrap(rank / 2 + direction * ((round + 1) / 2), size / 2);
    const Buf both = parts_range(&blocks, 2 * pair, 2);
    done = sched_exchange(sched, outgoing, peer, round == 0 ? parts_one(&blocks, peer) : both, peer,
                          done);
    outgoing = both;
  }
}

const CollAlgorithm allgather_neighbor_exchange = {
    .name = "neighbor-exchange",
    .collectives = "iallgather,iallgatherv",
    .summary = "swaps pairs of blocks with its two neighbours in turn",
    .build = build,
    .needs = NEEDS_EVEN_SIZE,
};
