/* What no algorithm can avoid: the data that must cross from one host to another, and how far. */
#include "sim/nbc_schedules/analysis/profile.h"
#include "sim/nbc_schedules/buffers.h"

static gboolean
has_block_per_rank(SideShape shape)
{
  return shape == SIDE_PER_RANK || shape == SIDE_PER_RANK_AT_ROOT;
}

/* ---- Latency ---- */

/* Whether the result at one of this rank and `other` depends on the other's input. */
static gboolean
must_communicate(const CollArgs *args, int other)
{
  const CollectiveInfo *info = collective_info(args->collective);
  if (info->output == SIDE_NONE)
    return TRUE;
  const Buf block = has_block_per_rank(info->input) ? sched_input_block(args, other)
                                                    : sched_output_block(args, other);
  return block.length > 0;
}

/* From the root, which is rank 0 where there is none: any one rank gives a bound, in linear time.
 */
static Time
farthest_rank(const CallSource *call, const NetworkLimits *network)
{
  const CollArgs args = call_source_args(call, call_source_args(call, 0).root);
  Time farthest = 0;
  for (int other = 0; other < call->size; other++)
    if (other != args.rank && must_communicate(&args, other)) {
      const Time latency = network->latency(network->data, args.rank, other);
      farthest = MAX(farthest, latency);
    }
  return farthest;
}

static Time
farthest_neighbor(const CallSource *call, const NetworkLimits *network)
{
  Time farthest = 0;
  for (int rank = 0; rank < call->size; rank++) {
    const CollArgs args = call_source_args(call, rank);
    for (int i = 0; i < args.neighbors.source_count; i++) {
      const int source = args.neighbors.sources[i];
      if (source >= 0 && source != rank && sched_output_block(&args, i).length > 0) {
        const Time latency = network->latency(network->data, source, rank);
        farthest = MAX(farthest, latency);
      }
    }
  }
  return farthest;
}

/* ---- Bandwidth ---- */

static gboolean
is_elsewhere(const CollArgs *args, int other)
{
  const int *host_of_rank = args->topology->host_of_rank;
  return other >= 0 && host_of_rank[other] != host_of_rank[args->rank];
}

static gboolean
is_first_mention(const Neighbors *neighbors, int index)
{
  for (int earlier = 0; earlier < index; earlier++)
    if (neighbors->sources[earlier] == neighbors->sources[index])
      return FALSE;
  return TRUE;
}

static gsize
bytes_from_neighbors(const CollArgs *args, gboolean blocks_differ)
{
  gsize bytes = 0;
  for (int i = 0; i < args->neighbors.source_count; i++)
    if (is_elsewhere(args, args->neighbors.sources[i]) &&
        (blocks_differ || is_first_mention(&args->neighbors, i)))
      bytes += sched_output_block(args, i).length;
  return bytes;
}

static gsize
bytes_of_other_hosts(const CollArgs *args, gboolean of_input)
{
  const CollTopology *topology = args->topology;
  const int host = topology->host_of_rank[args->rank];
  gsize bytes = (of_input ? sched_input(args) : sched_output(args)).length;
  for (int i = topology->host_start[host]; bytes > 0 && i < topology->host_start[host + 1]; i++) {
    const int rank = topology->ranks_by_host[i];
    bytes -= (of_input ? sched_input_block(args, rank) : sched_output_block(args, rank)).length;
  }
  return bytes;
}

/* The bytes that must enter or leave this rank's host on its account. */
static double
bytes_across(const CollArgs *args)
{
  const CollectiveInfo *info = collective_info(args->collective);
  const int hosts = args->topology->hosts;
  if (info->output == SIDE_PER_NEIGHBOR)
    return (double) bytes_from_neighbors(args, info->input == SIDE_PER_NEIGHBOR);
  if (has_block_per_rank(info->input) || has_block_per_rank(info->output))
    return (double) bytes_of_other_hosts(args, has_block_per_rank(info->input));
  /* Each element takes hosts - 1 messages to be complete somewhere, and as many to spread. */
  if (args->collective == COLL_ALLREDUCE)
    return 2.0 * (double) args->bytes * (hosts - 1) / hosts;
  return hosts > 1 ? (double) args->bytes : 0;
}

static double
bytes_of_busiest_host(const CallSource *call)
{
  const CollArgs first = call_source_args(call, 0);
  const CollectiveInfo *info = collective_info(first.collective);
  /* In other collectives the ranks of a host can share one copy, or one sum. */
  const gboolean adds_up = info->input == info->output && info->input != SIDE_ONE;
  g_autofree double *of_host = g_new0(double, first.topology->hosts);
  double busiest = 0;

  for (int rank = 0; rank < call->size; rank++) {
    const CollArgs args = call_source_args(call, rank);
    double *bytes = &of_host[args.topology->host_of_rank[rank]];
    *bytes = bytes_across(&args) + (adds_up ? *bytes : 0);
    busiest = MAX(busiest, *bytes);
  }
  return busiest;
}

LowerBound
collective_lower_bound(const CallSource *call, const NetworkLimits *network)
{
  const Collective collective = call_source_args(call, 0).collective;
  const Time latency = collective_info(collective)->output == SIDE_PER_NEIGHBOR
                           ? farthest_neighbor(call, network)
                           : farthest_rank(call, network);
  const Time bandwidth = time_from_seconds(bytes_of_busiest_host(call) / network->host_bandwidth);
  return (LowerBound){latency, bandwidth, MAX(latency, bandwidth)};
}
