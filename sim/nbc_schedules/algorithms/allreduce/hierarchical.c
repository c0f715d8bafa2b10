#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  const Buf output = sched_output(args);
  Buf sum = sched_input(args);
  StepId done = STEP_NONE;

  if (host.args.size > 1) {
    done = level_run(sched, &host, COLL_REDUCE, 0, sum, output, done);
    sum = output;
  }
  done = level_run(sched, &leaders, COLL_ALLREDUCE, 0, sum, output, done);
  level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, output, done);
}

const CollAlgorithm allreduce_hierarchical = {
    .name = "hierarchical",
    .collectives = "iallreduce",
    .summary = "within hosts, among their leaders, and within hosts again",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
