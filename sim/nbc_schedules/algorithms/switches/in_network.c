/* As SHARP is used: one rank of each host meets the others' in the switches, so the data crosses a
 * host's link once each way. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static void
meet(Sched *sched, const CollArgs *args)
{
  const Buf output = sched_output(args);

  if (args->collective != COLL_BCAST)
    sched_switch(sched, sched_input(args), output, STEP_NONE);
  else if (args->rank == args->root)
    sched_switch(sched, output, BUF_EMPTY, STEP_NONE);
  else
    sched_switch(sched, BUF_EMPTY, output, STEP_NONE);
}

static const CollAlgorithm in_switches = {
    .name = "in-network", .build = meet, .needs = NEEDS_SWITCHES, .works_in_place = true};

static StepId
among_hosts(Sched *sched, const CollArgs *args, Buf input, Buf output, StepId after)
{
  Level leaders = level_of_leaders_with_root(args);

  if (!leaders.member)
    return after;
  leaders.args.root = args->topology->host_of_rank[args->root];
  leaders.args.in_place = sched_share_memory(sched, input, output);
  return sched_phase(sched, &(Phase){&in_switches, &leaders.args, input, output, leaders.peers},
                     after);
}

static StepId
line_up(Sched *sched, const Level *host, StepId after)
{
  return level_run(sched, host, COLL_BARRIER, 0, BUF_EMPTY, BUF_EMPTY, after);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Collective collective = args->collective;
  const Buf input = sched_input(args), output = sched_output(args);

  if (collective != COLL_BARRIER && args->bytes == 0)
    return;
  if (args->topology->hosts == args->size) {
    meet(sched, args);
    return;
  }
  const Level host = level_of_host(args);
  const int leader = host_root(args);
  Buf sum = input;
  StepId done = collective == COLL_BARRIER ? line_up(sched, &host, STEP_NONE) : STEP_NONE;

  if (input.length > 0 && host.args.size > 1) {
    sum =
        output.length > 0 || host.args.rank != leader ? output : sched_scratch(sched, args->bytes);
    done = level_run(sched, &host, COLL_REDUCE, leader, input, sum, done);
  }
  done = among_hosts(sched, args, sum, output, done);
  if (collective == COLL_BARRIER)
    line_up(sched, &host, done);
  else if (collective != COLL_REDUCE)
    level_run(sched, &host, COLL_BCAST, leader, BUF_EMPTY, output, done);
}

const CollAlgorithm switches_in_network = {
    .name = "in-network",
    .collectives = "ibarrier,ibcast,ireduce,iallreduce",
    .summary = "the switches reduce and multicast, as SHARP's do",
    .build = build,
    .needs = NEEDS_SWITCHES,
    .works_in_place = true,
};
