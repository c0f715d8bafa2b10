/* The leaders gather the blocks in the order of the hosts, which a copy turns into rank order
 * where that differs. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/buffers.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

typedef struct {
  const int *ranks_by_host;
  gsize block;
} HostOrder;

static gsize
block_offset(gconstpointer context, gsize index)
{
  const HostOrder *order = context;
  return (gsize) order->ranks_by_host[index] * order->block;
}

static StepId
gather_at_leaders(Sched *sched, const CollArgs *args, const Level *host, Buf by_host)
{
  const CollTopology *topology = args->topology;
  Level leaders = level_of_leaders(args);
  leaders.args.bytes = (gsize) host->args.size * args->bytes;
  const gsize offset = (gsize) topology->host_start[leaders.args.rank] * args->bytes;
  const Buf own = sched_slice(by_host, offset, leaders.args.bytes);
  const StepId gathered = level_run(sched, host, COLL_GATHER, 0, sched_input(args), own, STEP_NONE);
  if (topology->ranks_per_host > 0)
    return level_run(sched, &leaders, COLL_ALLGATHER, 0, own, by_host, gathered);

  g_autofree size_t *offsets = g_new(size_t, topology->hosts + 1);
  for (int i = 0; i <= topology->hosts; i++)
    offsets[i] = (gsize) topology->host_start[i] * args->bytes;
  leaders.args.recv_offsets = offsets;
  return level_run(sched, &leaders, COLL_ALLGATHERV, 0, own, by_host, gathered);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const CollTopology *topology = args->topology;
  const Buf output = sched_output(args);
  Level host = level_of_host(args);
  StepId done;

  if (host.args.rank == 0) {
    const Buf by_host =
        topology->hosts_in_rank_order ? output : sched_scratch(sched, output.length);
    const Pieces pieces = {args->bytes, block_offset,
                           &(HostOrder){topology->ranks_by_host, args->bytes}, sizeof(HostOrder)};
    done = gather_at_leaders(sched, args, &host, by_host);
    if (!topology->hosts_in_rank_order)
      done = sched_unpack(sched, by_host, output, &pieces, done);
  } else {
    done = level_run(sched, &host, COLL_GATHER, 0, sched_input(args), BUF_EMPTY, STEP_NONE);
  }
  host.args.bytes = output.length;
  level_run(sched, &host, COLL_BCAST, 0, BUF_EMPTY, output, done);
}

const CollAlgorithm allgather_hierarchical = {
    .name = "hierarchical",
    .collectives = "iallgather",
    .summary = "gathers within hosts, exchanges among their leaders, broadcasts within hosts",
    .build = build,
};
