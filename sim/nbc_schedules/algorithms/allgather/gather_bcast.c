/* Open MPI's blocking linear allgather, and its default allgatherv. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf output = sched_output(args);
  Level all = level_of_all(args);
  const StepId gathered =
      level_run(sched, &all, args->collective == COLL_ALLGATHER ? COLL_GATHER : COLL_GATHERV, 0,
                sched_input(args), args->rank == 0 ? output : BUF_EMPTY, STEP_NONE);

  all.args.bytes = output.length;
  all.args.recv_offsets = NULL;
  level_run(sched, &all, COLL_BCAST, 0, BUF_EMPTY, output, gathered);
}

const CollAlgorithm allgather_gather_bcast = {
    .name = "gather-bcast",
    .collectives = "iallgather,iallgatherv",
    .summary = "a gather to rank 0, then a bcast, each as the rules choose",
    .build = build,
};
