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

/* In MPICH the lowest rank leads every host, and a root that is not one first sends it the data. */
static void
build_mpich(Sched *sched, const CollArgs *args)
{
  const int root_host = args->topology->host_of_rank[args->root];
  const int leader = args->topology->leader_of_host[root_host];
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  Buf data = sched_output(args);
  StepId done = STEP_NONE;

  if (leader != args->root && args->rank == leader)
    done = sched_recv(sched, data, args->root, done);
  if (leader != args->root && args->rank == args->root) {
    done = sched_send(sched, data, leader, done);
    data = sched_scratch(sched, data.length); /* the root's buffer may be read only */
  }
  done = level_run(sched, &leaders, COLL_BCAST, root_host, BUF_EMPTY, data, done);
  level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, data, done);
}

const CollAlgorithm bcast_hierarchical_mpich = {
    .name = "hierarchical",
    .collectives = "ibcast",
    .build = build_mpich,
};

/* Or that root first serves its whole host. */
static void
build_host_first(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  const Buf data = sched_output(args);
  const int root = host_root(args);
  StepId done = STEP_NONE;

  if (root > 0)
    done = level_run(sched, &host, COLL_BCAST, root, BUF_EMPTY, data, done);
  done = level_run(sched, &leaders, COLL_BCAST, args->topology->host_of_rank[args->root], BUF_EMPTY,
                   data, done);
  if (root == 0)
    level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, data, done);
}

const CollAlgorithm bcast_hierarchical_host_first = {
    .name = "hierarchical",
    .collectives = "ibcast",
    .build = build_host_first,
};
