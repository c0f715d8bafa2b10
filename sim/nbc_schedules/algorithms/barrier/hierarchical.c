#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  StepId done = level_run(sched, &host, COLL_GATHER, 0, BUF_EMPTY, BUF_EMPTY, STEP_NONE);
  done = level_run(sched, &leaders, COLL_BARRIER, 0, BUF_EMPTY, BUF_EMPTY, done);
  level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, BUF_EMPTY, done);
}

const CollAlgorithm barrier_hierarchical = {
    .name = "hierarchical",
    .collectives = "ibarrier",
    .summary = "ranks report to their host's leader, the leaders meet, and they release the ranks",
    .build = build,
};

/* MPICH's hosts hold a barrier of their own, and are released by a bcast of one byte. */
static void
build_mpich(Sched *sched, const CollArgs *args)
{
  const Level leaders = level_of_leaders(args);
  Level host = level_of_host(args);
  StepId done = level_run(sched, &host, COLL_BARRIER, 0, BUF_EMPTY, BUF_EMPTY, STEP_NONE);
  done = level_run(sched, &leaders, COLL_BARRIER, 0, BUF_EMPTY, BUF_EMPTY, done);
  host.args.bytes = 1;
  level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, sched_scratch(sched, 1), done);
}

const CollAlgorithm barrier_hierarchical_mpich = {
    .name = "hierarchical",
    .collectives = "ibarrier",
    .build = build_mpich,
};
