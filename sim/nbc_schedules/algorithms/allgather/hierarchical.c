/* The leaders gather the blocks in the order of the hosts, which a copy turns into rank order
 * where that differs. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

/* The blocks of `count` ranks, from place `first` in the order of the hosts. */
static gsize
length_of_ranks(const CollArgs *args, int first, int count)
{
  if (args->recv_offsets == NULL)
    return (gsize) count * args->bytes;
  gsize length = 0;
  for (int place = first; place < first + count; place++)
    length += sched_output_block(args, args->topology->ranks_by_host[place]).length;
  return length;
}

static StepId
gather_on_host(Sched *sched, const CollArgs *args, Buf of_host)
{
  Level host = level_of_host(args);
  if (args->collective == COLL_ALLGATHER)
    return level_run(sched, &host, COLL_GATHER, 0, sched_input(args), of_host, STEP_NONE);

  const int first = args->topology->host_start[args->topology->host_of_rank[args->rank]];
  g_autofree size_t *offsets = g_new0(size_t, host.args.size + 1);
  for (int i = 0; i < host.args.size; i++)
    offsets[i + 1] = offsets[i] + length_of_ranks(args, first + i, 1);
  host.args.recv_offsets = offsets;
  return level_run(sched, &host, COLL_GATHERV, 0, sched_input(args), of_host, STEP_NONE);
}

static StepId
gather_at_leaders(Sched *sched, const CollArgs *args, Buf by_host)
{
  const CollTopology *topology = args->topology;
  const int *start = topology->host_start;
  const gboolean equal = args->collective == COLL_ALLGATHER && topology->ranks_per_host > 0;
  g_autofree size_t *offsets = g_new0(size_t, topology->hosts + 1);
  for (int host = 0; host < topology->hosts; host++)
    offsets[host + 1] =
        offsets[host] + length_of_ranks(args, start[host], start[host + 1] - start[host]);

  Level leaders = level_of_leaders(args);
  const size_t *own_offsets = offsets + leaders.args.rank;
  const Buf own = sched_slice(by_host, own_offsets[0], own_offsets[1] - own_offsets[0]);
  leaders.args.bytes = own.length;
  leaders.args.recv_offsets = equal ? NULL : offsets;
  return level_run(sched, &leaders, equal ? COLL_ALLGATHER : COLL_ALLGATHERV, 0, own, by_host,
                   gather_on_host(sched, args, own));
}

static StepId
sort_by_rank(Sched *sched, const CollArgs *args, Buf by_host, StepId after)
{
  const StepId mark = sched_mark(sched);
  gsize offset = 0;
  for (int place = 0; place < args->size; place++) {
    const Buf block = sched_output_block(args, args->topology->ranks_by_host[place]);
    sched_copy(sched, sched_slice(by_host, offset, block.length), block, after);
    offset += block.length;
  }
  return sched_end_round(sched, mark, after);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf output = sched_output(args);
  Level host = level_of_host(args);
  StepId done;

  if (host.args.rank != 0) {
    done = gather_on_host(sched, args, BUF_EMPTY);
  } else if (args->topology->hosts_in_rank_order) {
    done = gather_at_leaders(sched, args, output);
  } else {
    const Buf by_host = sched_scratch(sched, output.length);
    done = sort_by_rank(sched, args, by_host, gather_at_leaders(sched, args, by_host));
  }
  host.args.bytes = output.length;
  level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, output, done);
}

const CollAlgorithm allgather_hierarchical = {
    .name = "hierarchical",
    .collectives = "iallgather,iallgatherv",
    .summary = "gathers within hosts, exchanges among their leaders, broadcasts within hosts",
    .build = build,
};
