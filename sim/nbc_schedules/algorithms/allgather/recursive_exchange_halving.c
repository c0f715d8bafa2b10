/* Going from the farthest peers to the nearest gathers blocks in digit-reversed order, so each
 * rank first swaps its block with the rank of its reversed number. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Fold fold = fold_new(line_from(args, 0), args->radix);
  const Parts blocks = parts_of_output(args), groups = parts_by_group(blocks, &fold);

  StepId done = fold_gather(sched, &fold, &blocks, allgather_place_own_block(sched, args));
  if (!fold_sits_out(&fold)) {
    const Butterfly butterfly = butterfly_new(&fold, NEAREST_FIRST);
    const int own = fold_own_group(&fold), place = butterfly_place(&butterfly);
    const int partner = fold_agent(&fold, place);
    if (place != own)
      done = sched_exchange(sched, parts_one(&groups, own), partner, parts_one(&groups, place),
                            partner, done);
    done = butterfly_allgather(sched, &butterfly, &groups, done);
  }
  fold_bcast(sched, &fold, blocks.whole, done);
}

const CollAlgorithm allgather_recursive_exchange_halving = {
    .name = "recursive-exchange-halving",
    .collectives = "iallgather,iallgatherv",
    .summary = "recursive-exchange with the longest messages between the nearest ranks",
    .build = build,
};
