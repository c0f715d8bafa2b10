/* Träff's butterfly, as in Open MPI. Going nearest first keeps rank order, but leaves each group
 * with the sums of the group whose number is its own reversed, so a last round swaps them. */
#include "sim/nbc_schedules/patterns/butterfly.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
deliver_sums(Sched *sched, const CollArgs *args, const Fold *fold, int group, Buf sums,
             StepId after)
{
  gsize offset = 0;
  for (int rank = fold_first(fold, group); rank < fold_first(fold, group + 1); rank++) {
    const Buf block = sched_slice(sums, offset, sched_input_block(args, rank).length);
    if (rank == args->rank)
      sched_copy(sched, block, sched_output(args), after);
    else
      sched_send(sched, block, rank, after);
    offset += block.length;
  }
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Fold fold = fold_new(line_from(args, 0), 2);
  const int mirror = reverse_digits(fold_own_group(&fold), 2, fold.groups);
  Parts input = parts_by_group(parts_of_input(args), &fold);
  StepId done = fold_input(sched, args, &fold, &input.whole);

  if (!fold_sits_out(&fold)) {
    const Butterfly butterfly = butterfly_new(&fold, NEAREST_FIRST);
    const Buf sums = sched_scratch(sched, parts_one(&input, mirror).length);
    done = butterfly_reduce_scatter(sched, &butterfly, &input, sums, done);
    deliver_sums(sched, args, &fold, mirror, sums, done);
  }
  if (fold_agent(&fold, mirror) != args->rank)
    sched_recv(sched, sched_output(args), fold_agent(&fold, mirror), done);
}

const CollAlgorithm reduce_scatter_butterfly = {
    .name = "butterfly",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "recursive halving that keeps rank order, then one swap of the results",
    .build = build,
};
