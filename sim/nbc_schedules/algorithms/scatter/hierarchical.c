/* The root acts as its host's leader. The v form cannot have this: a leader would not know the
 * lengths of its host's blocks. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/by_host.h"

/* `offsets` and `by_host` are the root's. */
static StepId
scatter_to_leaders(Sched *sched, const CollArgs *args, Buf by_host, const size_t *offsets,
                   Buf of_host, StepId after)
{
  Level leaders = level_of_leaders_with_root(args);
  const gboolean equal = args->topology->ranks_per_host > 0;
  leaders.args.bytes = of_host.length;
  leaders.args.send_offsets = equal ? NULL : offsets;
  return level_run(sched, &leaders, equal ? COLL_SCATTER : COLL_SCATTERV,
                   args->topology->host_of_rank[args->root], by_host, of_host, after);
}

static void
scatter_from_root(Sched *sched, const CollArgs *args, const Level *host)
{
  const HostBlocks blocks = host_blocks_new(sched, args, parts_of_input(args));
  g_autofree size_t *offsets = offsets_of_hosts(args, &blocks.by_rank);
  const Buf own = slice_between(blocks.by_host, offsets, args->topology->host_of_rank[args->rank]);
  /* In place the root's block stays where it is. */
  const Buf output = args->in_place
                         ? sched_slice(own, (gsize) host->args.rank * args->bytes, args->bytes)
                         : sched_output(args);

  StepId done = sort_by_host(sched, &blocks, STEP_NONE);
  done = scatter_to_leaders(sched, args, blocks.by_host, offsets, own, done);
  level_run(sched, host, COLL_SCATTER, host->args.rank, own, output, done);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args);
  if (args->rank == args->root) {
    scatter_from_root(sched, args, &host);
    return;
  }
  const gsize held = host.args.rank == host_root(args) ? (gsize) host.args.size : 0;
  const Buf of_host = held == 1 ? sched_output(args) : sched_scratch(sched, held * args->bytes);
  const StepId arrived = scatter_to_leaders(sched, args, BUF_EMPTY, NULL, of_host, STEP_NONE);
  level_run(sched, &host, COLL_SCATTER, host_root(args), of_host, sched_output(args), arrived);
}

const CollAlgorithm scatter_hierarchical = {
    .name = "hierarchical",
    .collectives = "iscatter",
    .summary = "among the hosts' leaders, then within hosts",
    .build = build,
};
