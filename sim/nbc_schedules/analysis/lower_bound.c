#include "sim/nbc_schedules/analysis/lower_bound.h"

#include "sim/nbc_schedules/buffers.h"

/* Up to so many ranks, the routes between all pairs are looked at. */
#define ALL_PAIRS_RANKS 512

static gboolean
has_block_per_rank(SideShape shape)
{
  return shape == SIDE_PER_RANK || shape == SIDE_PER_RANK_AT_ROOT;
}

/* ---- Latency ---- */

/* Data that must get from one rank to another. */
typedef struct {
  int from, to;
  Time latency; /* of the route between them */
} Trip;

static void
keep_longer(Trip *longest, const NetworkLimits *network, int from, int to)
{
  const Time latency = from != to ? network->latency(network->data, from, to) : 0;
  if (latency > longest->latency)
    *longest = (Trip){from, to, latency};
}

/* To or from the root, which is rank 0 where there is none: any one rank gives a bound, in linear
 * time. */
static Trip
longest_trip_of_root(const CallSource *call, const NetworkLimits *network)
{
  const CollArgs args = call_source_args(call, call_source_args(call, 0).root);
  const CollectiveInfo *info = collective_info(args.collective);
  const gboolean deals = has_block_per_rank(info->input);
  const gboolean collects =
      !deals && (has_block_per_rank(info->output) || args.collective == COLL_REDUCE);
  Trip longest = {0};

  for (int other = 0; other < call->size; other++) {
    const Buf block = deals ? sched_input_block(&args, other) : sched_output_block(&args, other);
    if (block.length > 0 || info->output == SIDE_NONE)
      keep_longer(&longest, network, collects ? other : args.rank, collects ? args.rank : other);
  }
  return longest;
}

static Trip
longest_trip_between_neighbors(const CallSource *call, const NetworkLimits *network)
{
  Trip longest = {0};
  for (int rank = 0; rank < call->size; rank++) {
    const CollArgs args = call_source_args(call, rank);
    for (int i = 0; i < args.neighbors.source_count; i++)
      if (args.neighbors.sources[i] >= 0 && sched_output_block(&args, i).length > 0)
        keep_longer(&longest, network, args.neighbors.sources[i], rank);
  }
  return longest;
}

/* Other ranks may pass the data on sooner than the route delivers it. Dijkstra's algorithm. */
static Time
quickest_relay(const NetworkLimits *network, int ranks, Trip trip)
{
  Time arrival[ALL_PAIRS_RANKS] = {0};
  gboolean settled[ALL_PAIRS_RANKS] = {FALSE};
  for (int rank = 0; rank < ranks; rank++)
    arrival[rank] = rank == trip.from ? 0 : trip.latency;

  for (int relay = trip.from, next; relay != trip.to; relay = next) {
    settled[relay] = TRUE;
    next = trip.to;
    for (int rank = 0; rank < ranks; rank++) {
      if (settled[rank])
        continue;
      const Time relayed = arrival[relay] + network->latency(network->data, relay, rank);
      arrival[rank] = MIN(arrival[rank], relayed);
      next = arrival[rank] < arrival[next] ? rank : next;
    }
  }
  return arrival[trip.to];
}

static Time
latency_bound(const CallSource *call, const NetworkLimits *network)
{
  const Collective collective = call_source_args(call, 0).collective;
  const Trip trip = collective_info(collective)->output == SIDE_PER_NEIGHBOR
                        ? longest_trip_between_neighbors(call, network)
                        : longest_trip_of_root(call, network);
  return call->size <= ALL_PAIRS_RANKS ? quickest_relay(network, call->size, trip) : trip.latency;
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
static gsize
bytes_across(const CollArgs *args, Direction direction)
{
  const CollectiveInfo *info = collective_info(args->collective);
  const gboolean outwards = direction == OUTWARDS;

  if (info->output == SIDE_PER_NEIGHBOR)
    return outwards ? 0 : bytes_from_neighbors(args, info->input == SIDE_PER_NEIGHBOR);
  if (has_block_per_rank(outwards ? info->input : info->output))
    return bytes_of_other_hosts(args, outwards);
  if (has_block_per_rank(info->input) || has_block_per_rank(info->output)) {
    /* The rank's own block, unless it only concerns a root on this host. */
    return !info->rooted || is_elsewhere(args, args->root) ? args->bytes : 0;
  }
  /* A scan spreads rank 0's data as a bcast does. */
  const gboolean is_source = is_elsewhere(args, args->root) == (args->collective == COLL_REDUCE);
  return is_source == outwards || args->collective == COLL_ALLREDUCE ? args->bytes : 0;
}

static double
bytes_of_host(const CallSource *call, const CollTopology *hosts, int host, Direction direction)
{
  double bytes = 0;
  for (int i = hosts->host_start[host]; i < hosts->host_start[host + 1]; i++) {
    CollArgs args = call_source_args(call, hosts->ranks_by_host[i]);
    const CollectiveInfo *info = collective_info(args.collective);
    args.topology = hosts;
    const double own = (double) bytes_across(&args, direction);
    /* Only all-to-alls add up: in others, a host's ranks may share one copy or one sum. */
    bytes = info->input == info->output && info->input != SIDE_ONE ? bytes + own : MAX(bytes, own);
  }
  return bytes;
}

/* Every host gives a bound. Of a large machine, the root's and evenly spaced ones are asked. */
static double
seconds_to_cross(const CallSource *call, const NetworkLimits *network, Direction direction)
{
  const CollArgs first = call_source_args(call, 0);
  const CollTopology *hosts = network->hosts;
  const gint64 stride = 1 + (gint64) hosts->hosts * call->size / ALL_PAIRS_RANKS / ALL_PAIRS_RANKS;
  double seconds = 0, widest = 0;

  for (gint64 host = hosts->host_of_rank[first.root] % stride; host < hosts->hosts;
       host += stride) {
    const double rate = network->bandwidth(network->data, hosts->leader_of_host[host], direction);
    const double bytes = bytes_of_host(call, hosts, (int) host, direction);
    seconds = MAX(seconds, bytes / rate);
    widest = MAX(widest, rate);
  }
  if (first.collective != COLL_ALLREDUCE || network->switches_reduce)
    return seconds;
  /* Each element takes hosts - 1 messages to be complete somewhere, and as many to spread. */
  return MAX(seconds, 2.0 * (double) first.bytes * (hosts->hosts - 1) / hosts->hosts / widest);
}

static Time
bandwidth_bound(const CallSource *call, const NetworkLimits *network)
{
  if (network->hosts->hosts == 1)
    return 0;
  const double inwards = seconds_to_cross(call, network, INWARDS);
  const double outwards = seconds_to_cross(call, network, OUTWARDS);
  return time_from_seconds(MAX(inwards, outwards));
}

LowerBound
collective_lower_bound(const CallSource *call, const NetworkLimits *network)
{
  const Time latency = latency_bound(call, network), bandwidth = bandwidth_bound(call, network);
  return (LowerBound){latency, bandwidth, MAX(latency, bandwidth)};
}
