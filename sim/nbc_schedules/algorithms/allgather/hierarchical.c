/* The leaders gather the blocks in the order of the hosts, which a copy turns into rank order
 * where that differs. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/by_host.h"

static StepId
gather_on_host(Sched *sched, const CollArgs *args, Buf of_host)
{
  Level host = level_of_host(args);
  if (args->collective == COLL_ALLGATHER)
    return level_run(sched, &host, COLL_GATHER, 0, sched_input(args), of_host, STEP_NONE);

  const Parts by_rank = parts_of_output(args);
  g_autofree size_t *offsets = offsets_on_host(args, &by_rank);
  host.args.recv_offsets = offsets;
  return level_run(sched, &host, COLL_GATHERV, 0, sched_input(args), of_host, STEP_NONE);
}

static StepId
gather_at_leaders(Sched *sched, const CollArgs *args)
{
  const gboolean equal = args->collective == COLL_ALLGATHER && args->topology->ranks_per_host > 0;
  const HostBlocks blocks = host_blocks_new(sched, args, parts_of_output(args));
  g_autofree size_t *offsets = offsets_of_hosts(args, &blocks.by_rank);
  Level leaders = level_of_leaders(args);
  const Buf own = slice_between(blocks.by_host, offsets, leaders.args.rank);

  leaders.args.bytes = own.length;
  leaders.args.recv_offsets = equal ? NULL : offsets;
  StepId done = gather_on_host(sched, args, own);
  done = level_run(sched, &leaders, equal ? COLL_ALLGATHER : COLL_ALLGATHERV, 0, own,
                   blocks.by_host, done);
  return sort_by_rank(sched, &blocks, done);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf output = sched_output(args);
  Level host = level_of_host(args);
  const StepId done =
      host.args.rank == 0 ? gather_at_leaders(sched, args) : gather_on_host(sched, args, BUF_EMPTY);
  host.args.bytes = output.length;
  level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, output, done);
}

const CollAlgorithm allgather_hierarchical = {
    .name = "hierarchical",
    .collectives = "iallgather,iallgatherv",
    .summary = "gathers within hosts, exchanges among their leaders, broadcasts within hosts",
    .build = build,
};
