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
