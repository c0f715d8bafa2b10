/* The root acts as its host's leader, so no message is spent on reaching it. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const CollTopology *topology = args->topology;
  const int root_host = topology->host_of_rank[args->root];
  const gboolean on_root_host = topology->host_of_rank[args->rank] == root_host;
  const Level host = level_of_host(args), leaders = level_of_leaders_with_root(args);
  const Buf output = sched_output(args);
  Buf sum = sched_input(args);
  StepId done = STEP_NONE;

  if (host.args.size > 1) {
    const Buf input = sum;
    sum = leaders.member && !on_root_host ? sched_scratch(sched, args->bytes) : output;
    done = level_run(sched, &host, COLL_REDUCE, host_root(args), input, sum, done);
  }
  level_run(sched, &leaders, COLL_REDUCE, root_host, sum, output, done);
}

const CollAlgorithm reduce_hierarchical = {
    .name = "hierarchical",
    .collectives = "ireduce",
    .summary = "within hosts, then among their leaders",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};

/* In MPICH the lowest rank leads every host, and the root's host reduces last. */
static void
build_mpich(Sched *sched, const CollArgs *args)
{
  const int root_host = args->topology->host_of_rank[args->root];
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  const gboolean on_root_host = args->topology->host_of_rank[args->rank] == root_host;
  Buf sum = sched_input(args);
  StepId done = STEP_NONE;

  if (!on_root_host && host.args.size > 1) {
    const Buf input = sum;
    sum = sched_scratch(sched, leaders.member ? args->bytes : 0);
    done = level_run(sched, &host, COLL_REDUCE, 0, input, sum, done);
  }
  if (leaders.member && leaders.args.size > 1) {
    const Buf input = sum;
    sum = on_root_host && args->rank != args->root ? sched_scratch(sched, args->bytes)
                                                   : sched_output(args);
    done = level_run(sched, &leaders, COLL_REDUCE, root_host, input, sum, done);
  }
  if (on_root_host)
    level_run(sched, &host, COLL_REDUCE, host_root(args), sum, sched_output(args), done);
}

const CollAlgorithm reduce_hierarchical_mpich = {
    .name = "hierarchical",
    .collectives = "ireduce",
    .build = build_mpich,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};

/* Or all goes to rank 0, which sends it to the root. */
static void
build_by_rank_0(Sched *sched, const CollArgs *args)
{
  if (args->root == 0) {
    build(sched, args);
    return;
  }
  const Buf sum = sched_scratch(sched, args->rank == 0 ? args->bytes : 0);
  CollArgs to_first = *args;
  to_first.root = 0;
  to_first.in_place = false;
  const StepId done = sched_phase(
      sched, &(Phase){&reduce_hierarchical, &to_first, sched_input(args), sum, {0}}, STEP_NONE);
  if (args->rank == 0)
    sched_send(sched, sum, args->root, done);
  else if (args->rank == args->root)
    sched_recv(sched, sched_output(args), 0, done);
}

const CollAlgorithm reduce_hierarchical_by_rank_0 = {
    .name = "hierarchical",
    .collectives = "ireduce",
    .build = build_by_rank_0,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
