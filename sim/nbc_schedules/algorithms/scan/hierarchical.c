#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

static const char *
lacks(const CollArgs *args)
{
  return args->topology->hosts_in_rank_order ? NULL : "consecutive ranks on each host";
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args), leaders = level_of_leaders(args);
  const Buf output = sched_output(args);
  StepId done = level_run(sched, &host, COLL_SCAN, 0, sched_input(args), output, STEP_NONE);
  if (leaders.args.size == 1)
    return;

  /* The host's last rank has its total. */
  const int others = host.args.size - 1;
  Buf total = output;
  if (others > 0 && leaders.member) {
    total = sched_scratch(sched, args->bytes);
    done = sched_recv(sched, total, args->rank + others, done);
  } else if (others > 0 && host.args.rank == others) {
    done = sched_send(sched, total, args->rank - others, done);
  }

  const Buf prefix = sched_scratch(sched, args->bytes);
  done = level_run(sched, &leaders, COLL_EXSCAN, 0, total, prefix, done);
  if (leaders.args.rank > 0) {
    done = level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, prefix, done);
    sched_reduce(sched, prefix, output, output, done);
  }
}

const CollAlgorithm scan_hierarchical = {
    .name = "hierarchical",
    .collectives = "iscan",
    .summary = "within hosts, then among their leaders, for consecutive ranks on each host",
    .build = build,
    .lacks = lacks,
    .works_in_place = true,
};
