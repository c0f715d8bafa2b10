#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/butterfly.h"

/* A root that has sat out is sent the sum of rank 0, and gathers in its place. */
static void
gather_sums(Sched *sched, const CollArgs *args, Fold fold, const Parts *sums, StepId after)
{
  int root_group = fold_group_of(&fold, args->root);

  if (fold_agent(&fold, root_group) != args->root) {
    if (args->rank == 0) {
      sched_send(sched, parts_one(sums, 0), args->root, after);
      return;
    }
    if (args->rank == args->root) {
      after = sched_recv(sched, parts_one(sums, 0), 0, after);
      fold.line.own = 0;
    }
    fold.substitute = args->root;
    root_group = 0;
  }
  if (fold_sits_out(&fold))
    return;
  const Butterfly butterfly = butterfly_new(&fold, NEAREST_FIRST);
  butterfly_gather(sched, &butterfly, sums, reverse_digits(root_group, 2, fold.groups), after);
}

static void
halve_and_gather(Sched *sched, const CollArgs *args, const Fold *fold, gboolean folds_halves)
{
  const Buf whole = args->rank == args->root
                        ? sched_output(args)
                        : sched_scratch(sched, fold_sits_out(fold) ? 0 : args->bytes);
  Parts input = parts_even(sched_input(args), fold->groups, args->element);
  const Parts sums = parts_in(input, whole);

  StepId done = folds_halves ? fold_reduce_halves(sched, args, fold, &input.whole, whole)
                             : fold_reduce(sched, fold, &input.whole, whole, STEP_NONE);
  if (!fold_sits_out(fold)) {
    const Butterfly butterfly = butterfly_new(fold, NEAREST_FIRST);
    const Buf own = parts_one(&sums, butterfly_place(&butterfly));
    done = butterfly_reduce_scatter(sched, &butterfly, &input, own, done);
  }
  gather_sums(sched, args, *fold, &sums, done);
}

static void
build(Sched *sched, const CollArgs *args)
{
  Fold fold = fold_new(line_from(args, 0), 2);
  fold.chosen = args->root; /* which saves it a message */
  halve_and_gather(sched, args, &fold, FALSE);
}

const CollAlgorithm reduce_rabenseifner = {
    .name = "rabenseifner",
    .collectives = "ireduce",
    .summary = "a recursive-halving reduce-scatter, then a binomial gather",
    .build = build,
    .works_in_place = true,
};

static void
build_mpich(Sched *sched, const CollArgs *args)
{
  Fold fold = fold_new(line_from(args, 0), 2);
  fold.first_acts = TRUE;
  halve_and_gather(sched, args, &fold, FALSE);
}

const CollAlgorithm reduce_rabenseifner_mpich = {
    .name = "rabenseifner",
    .collectives = "ireduce",
    .build = build_mpich,
    .works_in_place = true,
};

static void
build_openmpi(Sched *sched, const CollArgs *args)
{
  Fold fold = fold_new(line_from(args, 0), 2);
  fold.first_acts = TRUE;
  halve_and_gather(sched, args, &fold, TRUE);
}

const CollAlgorithm reduce_rabenseifner_openmpi = {
    .name = "rabenseifner",
    .collectives = "ireduce",
    .build = build_openmpi,
    .works_in_place = true,
};
