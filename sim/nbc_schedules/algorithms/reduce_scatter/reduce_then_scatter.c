/* Open MPI's non-overlapping reduce_scatter, and its basic_linear for the block form. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf input = sched_input(args);
  const Buf sums = sched_scratch(sched, args->rank == 0 ? input.length : 0);
  const Level blocks = level_of_all(args);
  Level whole = blocks;
  whole.args.bytes = input.length;
  whole.args.send_offsets = NULL;

  const StepId reduced = level_run(sched, &whole, COLL_REDUCE, 0, input, sums, STEP_NONE);
  level_run(sched, &blocks, args->collective == COLL_REDUCE_SCATTER ? COLL_SCATTERV : COLL_SCATTER,
            0, sums, sched_output(args), reduced);
}

const CollAlgorithm reduce_scatter_reduce_then_scatter = {
    .name = "reduce-then-scatter",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "a reduce to rank 0, then a scatter, each as the rules choose",
    .build = build,
};
