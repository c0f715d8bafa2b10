#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"

static void
build(Sched *sched, const CollArgs *args)
{
  exchange_reduce_scatter(sched, args, fold_new(line_from(args, 0), 2));
}

const CollAlgorithm reduce_scatter_recursive_halving = {
    .name = "recursive-halving",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "gives half of what is left to the rank p/2, p/4... away",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
};

/* Neither library sends empty messages. */
static void
build_sparing(Sched *sched, const CollArgs *args)
{
  Fold fold = fold_new(line_from(args, 0), 2);
  fold.skips_empty = TRUE;
  exchange_reduce_scatter(sched, args, fold);
}

const CollAlgorithm reduce_scatter_recursive_halving_sparing = {
    .name = "recursive-halving",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .build = build_sparing,
    .needs = NEEDS_COMMUTATIVE,
};
