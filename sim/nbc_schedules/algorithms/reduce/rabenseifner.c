#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/butterfly.h"

static void
build(Sched *sched, const CollArgs *args)
{
  Fold fold = fold_new(line_from(args, 0), 2);
  fold.chosen = args->root; /* if it sat out, the whole result would have one more hop to make */
  const Buf whole = args->rank == args->root || fold_sits_out(&fold)
                        ? sched_output(args)
                        : sched_scratch(sched, args->bytes);
  Parts input = parts_even(sched_input(args), fold.groups, args->element);

  StepId done = fold_reduce(sched, &fold, &input.whole, whole, STEP_NONE);
  if (fold_sits_out(&fold))
    return;
  const Butterfly butterfly = butterfly_new(&fold, NEAREST_FIRST);
  const Parts sums = parts_in(input, whole);
  const Buf own = parts_one(&sums, butterfly_place(&butterfly));
  done = butterfly_reduce_scatter(sched, &butterfly, &input, own, done);
  butterfly_gather(sched, &butterfly, &sums,
                   reverse_digits(fold_group_of(&fold, args->root), 2, fold.groups), done);
}

const CollAlgorithm reduce_rabenseifner = {
    .name = "rabenseifner",
    .collectives = "ireduce",
    .summary = "a recursive-halving reduce-scatter, then a binomial gather",
    .build = build,
    .works_in_place = true,
};
