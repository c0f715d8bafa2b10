/* The root acts as its host's leader. The v form cannot have this: a leader would not know the
 * lengths of its host's blocks. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/by_host.h"

/* `offsets` and `by_host` are the root's. */
static StepId
gather_twice(Sched *sched, const CollArgs *args, Buf of_host, const size_t *offsets, Buf by_host)
{
  const Level host = level_of_host(args);
  Level leaders = level_of_leaders_with_root(args);
  const gboolean equal = args->topology->ranks_per_host > 0;

  const StepId gathered =
      level_run(sched, &host, COLL_GATHER, host_root(args), sched_input(args), of_host, STEP_NONE);
  leaders.args.bytes = of_host.length;
  leaders.args.recv_offsets = equal ? NULL : offsets;
  return level_run(sched, &leaders, equal ? COLL_GATHER : COLL_GATHERV,
                   args->topology->host_of_rank[args->root], of_host, by_host, gathered);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args);
  if (args->rank != args->root) {
    const gsize held = host.args.rank == host_root(args) ? (gsize) host.args.size : 0;
    gather_twice(sched, args,
                 held == 1 ? sched_input(args) : sched_scratch(sched, held * args->bytes), NULL,
                 BUF_EMPTY);
    return;
  }
  const HostBlocks blocks = host_blocks_new(sched, args, parts_of_output(args));
  g_autofree size_t *offsets = offsets_of_hosts(args, &blocks.by_rank);
  const Buf own = slice_between(blocks.by_host, offsets, args->topology->host_of_rank[args->rank]);
  sort_by_rank(sched, &blocks, gather_twice(sched, args, own, offsets, blocks.by_host));
}

const CollAlgorithm gather_hierarchical = {
    .name = "hierarchical",
    .collectives = "igather",
    .summary = "within hosts, then among their leaders",
    .build = build,
};
