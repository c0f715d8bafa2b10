/* A leader sums its host's vectors, gets its host's blocks of the total from a reduce-scatter among
 * the leaders, and scatters them. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/by_host.h"

static StepId
reduce_among_leaders(Sched *sched, const CollArgs *args, Parts sums, Buf of_host, StepId after)
{
  const gboolean equal = sums.offsets == NULL && args->topology->ranks_per_host > 0;
  const HostBlocks blocks = host_blocks_new(sched, args, sums);
  g_autofree size_t *offsets = offsets_of_hosts(args, &sums);
  Level leaders = level_of_leaders(args);

  leaders.args.bytes = of_host.length;
  leaders.args.send_offsets = equal ? NULL : offsets;
  return level_run(sched, &leaders, equal ? COLL_REDUCE_SCATTER_BLOCK : COLL_REDUCE_SCATTER, 0,
                   blocks.by_host, of_host, sort_by_host(sched, &blocks, after));
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Parts input = parts_of_input(args);
  Level host = level_of_host(args);
  if (host.args.size == 1) {
    reduce_among_leaders(sched, args, input, sched_output(args), STEP_NONE);
    return;
  }
  const gboolean leads = host.args.rank == 0, equal = input.offsets == NULL;
  g_autofree size_t *offsets = leads ? offsets_on_host(args, &input) : NULL;
  const Buf sums = sched_scratch(sched, leads ? input.whole.length : 0);
  const Buf of_host = sched_scratch(sched, leads ? offsets[host.args.size] : 0);

  host.args.bytes = input.whole.length;
  host.args.send_offsets = NULL;
  StepId done = level_run(sched, &host, COLL_REDUCE, 0, input.whole, sums, STEP_NONE);
  if (leads)
    done = reduce_among_leaders(sched, args, parts_in(input, sums), of_host, done);

  host.args.bytes = args->bytes;
  host.args.send_offsets = equal ? NULL : offsets;
  level_run(sched, &host, equal ? COLL_SCATTER : COLL_SCATTERV, 0, of_host, sched_output(args),
            done);
}

const CollAlgorithm reduce_scatter_hierarchical = {
    .name = "hierarchical",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "reduces within hosts, reduce-scatters among their leaders, scatters within hosts",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
};
