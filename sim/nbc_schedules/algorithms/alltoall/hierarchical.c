/* A leader gathers its host's inputs, exchanges one bundle with each other leader, and scatters the
 * outputs. It copies all its host's blocks twice, to bundle them and to sort them by rank. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/hierarchy.h"

typedef struct {
  const CollTopology *topology;
  gsize size, residents; /* all ranks, and those of this host */
  gsize block;
} Bundling;

/* Among the gathered inputs. A bundle is in the order of the targets, then of the sources. */
static gsize
outgoing_offset(gconstpointer context, gsize index)
{
  const Bundling *bundling = context;
  const gsize target = (gsize) bundling->topology->ranks_by_host[index / bundling->residents];
  return (index % bundling->residents * bundling->size + target) * bundling->block;
}

/* Among the bundles that came. */
static gsize
incoming_offset(gconstpointer context, gsize index)
{
  const Bundling *bundling = context;
  const CollTopology *topology = bundling->topology;
  const gsize target = index / bundling->size, source = index % bundling->size;
  const int *start = topology->host_start + topology->host_of_rank[source];
  return ((gsize) start[0] * bundling->residents + target * (gsize) (start[1] - start[0]) +
          (gsize) topology->index_on_host[source]) *
         bundling->block;
}

static StepId
exchange_bundles(Sched *sched, const CollArgs *args, int residents, Buf out, Buf in, StepId after)
{
  const CollTopology *topology = args->topology;
  const gsize per_rank = (gsize) residents * args->bytes;
  Level leaders = level_of_leaders(args);
  if (topology->ranks_per_host > 0) {
    leaders.args.bytes = (gsize) residents * per_rank;
    return level_run(sched, &leaders, COLL_ALLTOALL, 0, out, in, after);
  }
  g_autofree size_t *offsets = g_new(size_t, topology->hosts + 1);
  for (int i = 0; i <= topology->hosts; i++)
    offsets[i] = (gsize) topology->host_start[i] * per_rank;
  leaders.args.send_offsets = leaders.args.recv_offsets = offsets;
  return level_run(sched, &leaders, COLL_ALLTOALLV, 0, out, in, after);
}

/* Turns the host's inputs into its outputs. */
static StepId
lead(Sched *sched, const CollArgs *args, int residents, Buf by_rank, StepId after)
{
  const Bundling bundling = {args->topology, (gsize) args->size, (gsize) residents, args->bytes};
  const Pieces outgoing = {args->bytes, outgoing_offset, &bundling, sizeof bundling};
  const Pieces incoming = {args->bytes, incoming_offset, &bundling, sizeof bundling};
  const Buf out = sched_scratch(sched, by_rank.length), in = sched_scratch(sched, by_rank.length);

  after = sched_pack(sched, by_rank, out, &outgoing, after);
  after = exchange_bundles(sched, args, residents, out, in, after);
  return sched_pack(sched, in, by_rank, &incoming, after);
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf input = sched_input(args), output = sched_output(args);
  if (args->topology->hosts == args->size) {
    exchange_bundles(sched, args, 1, input, output, STEP_NONE);
    return;
  }
  Level host = level_of_host(args);
  const gboolean leads = host.args.rank == 0;
  const Buf by_rank = sched_scratch(sched, leads ? (gsize) host.args.size * input.length : 0);

  host.args.bytes = input.length;
  StepId done = level_run(sched, &host, COLL_GATHER, 0, input, by_rank, STEP_NONE);
  if (leads)
    done = lead(sched, args, host.args.size, by_rank, done);
  level_run(sched, &host, COLL_SCATTER, 0, by_rank, output, done);
}

const CollAlgorithm alltoall_hierarchical = {
    .name = "hierarchical",
    .collectives = "ialltoall",
    .summary = "gathers within hosts, exchanges among their leaders, scatters within hosts",
    .build = build,
    .works_in_place = true,
};
