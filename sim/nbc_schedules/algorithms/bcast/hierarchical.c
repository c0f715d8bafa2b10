/* The root acts as its host's leader, so no message is spent on reaching that. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int root_host = args->topology->host_of_rank[args->root];
  const Level host = level_of_host(args), leaders = level_of_leaders_with_root(args);
  const Buf data = sched_output(args);

  const StepId arrived =
      level_run(sched, &leaders, COLL_BCAST, root_host, BUF_EMPTY, data, STEP_NONE);
  level_run(sched, &host, COLL_BCAST, host_root(args), BUF_EMPTY, data, arrived);
}

const CollAlgorithm bcast_hierarchical = {
    .name = "hierarchical",
    .collectives = "ibcast",
    .summary = "among the hosts' leaders, then within hosts",
    .build = build,
};
