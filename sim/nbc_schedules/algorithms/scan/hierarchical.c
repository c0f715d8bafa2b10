#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static const char *
lacks(const CollArgs *args)
{
  return args->topology->hosts_in_rank_order ? NULL : "consecutive ranks on each host";
}

/* Brings a host's total from its last rank, where it is in `*total`, to its leader. */
static StepId
pass_total(Sched *sched, const CollArgs *args, const Level *host, Buf *total, StepId after)
{
  const int others = host->args.size - 1;
  if (others > 0 && host->args.rank == 0) {
    *total = sched_scratch(sched, args->bytes);
    return sched_recv(sched, *total, args->rank + others, after);
  }
  if (others > 0 && host->args.rank == others)
    return sched_send(sched, *total, args->rank - others, after);
  return after;
}

static void
build_inclusive(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  const Buf output = sched_output(args);
  StepId done = level_run(sched, &host, COLL_SCAN, 0, sched_input(args), output, STEP_NONE);
  if (leaders.args.size == 1)
    return;

  Buf total = output;
  done = pass_total(sched, args, &host, &total, done);
  const Buf prefix = sched_scratch(sched, args->bytes);
  done = level_run(sched, &leaders, COLL_EXSCAN, 0, total, prefix, done);
  if (leaders.args.rank > 0) {
    done = level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, prefix, done);
    sched_reduce(sched, prefix, output, output, done);
  }
}

/* The prefix of the hosts before is all of a leader's result. */
static void
build_exclusive(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  const Buf input = sched_input(args), output = sched_output(args);
  StepId done = level_run(sched, &host, COLL_EXSCAN, 0, input, output, STEP_NONE);
  if (leaders.args.size == 1)
    return;

  Buf total = input;
  if (!leaders.member && host.args.rank == host.args.size - 1) {
    total = sched_scratch(sched, args->bytes);
    done = sched_reduce(sched, output, input, total, done);
  }
  done = pass_total(sched, args, &host, &total, done);
  const Buf prefix = leaders.member ? output : sched_scratch(sched, args->bytes);
  done = level_run(sched, &leaders, COLL_EXSCAN, 0, total, prefix, done);
  if (leaders.args.rank == 0)
    return;
  done = level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, prefix, done);
  if (!leaders.member)
    sched_reduce(sched, prefix, output, output, done);
}

const CollAlgorithm scan_hierarchical = {
    .name = "hierarchical",
    .collectives = "iscan",
    .summary = "within hosts, then among their leaders, for consecutive ranks on each host",
    .build = build_inclusive,
    .lacks = lacks,
    .works_in_place = true,
};

const CollAlgorithm exscan_hierarchical = {
    .name = "hierarchical",
    .collectives = "iexscan",
    .summary = "within hosts, then among their leaders, for consecutive ranks on each host",
    .build = build_exclusive,
    .lacks = lacks,
};

/* MPICH's leaders scan, and each tells the next. In a blocking call a leader then first tells its
 * host, in an int, whether there is a prefix to come. */
static void
build_mpich(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  const int *leader = args->topology->leader_of_host, own = leaders.args.rank;
  const Buf output = sched_output(args), prefix = sched_scratch(sched, args->bytes);
  Buf total = output;
  StepId done = level_run(sched, &host, COLL_SCAN, 0, sched_input(args), output, STEP_NONE);

  done = pass_total(sched, args, &host, &total, done);
  if (leaders.member) {
    const Buf so_far = sched_scratch(sched, args->bytes);
    done = level_run(sched, &leaders, COLL_SCAN, 0, total, so_far, done);
    if (own + 1 < leaders.args.size)
      done = sched_send(sched, so_far, leader[own + 1], done);
    if (own > 0)
      done = sched_recv(sched, prefix, leader[own - 1], done);
  }
  if (args->blocking) {
    Level told = host;
    told.args.bytes = sizeof(int);
    told.args.element = 1;
    done =
        level_run(sched, &told, COLL_BCAST, 0, BUF_EMPTY, sched_scratch(sched, sizeof(int)), done);
  }
  if (own > 0)
    sched_reduce(sched, prefix, output, output,
                 level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, prefix, done));
}

const CollAlgorithm scan_hierarchical_mpich = {
    .name = "hierarchical",
    .collectives = "iscan",
    .build = build_mpich,
    .lacks = lacks,
    .works_in_place = true,
};
