#include "sim/study/run/network_limits.h"

#include <math.h>

#include "sim/nbc_schedules/topology.h"

/* ---- On a platform ---- */

static int
host_of(const MachineConfig *config, int rank)
{
  return config->host_of_rank != NULL ? config->host_of_rank[rank] : rank;
}

static Time
route_latency(gconstpointer data, int from, int to)
{
  const MachineConfig *config = data;

  return host_of(config, from) == host_of(config, to)
             ? config->settings->node_latency
             : platform_least_latency(config->platform, host_of(config, from), host_of(config, to));
}

/* Over the links by which the static routes to the other ranks leave a host, or theirs reach it. */
static double
links_bandwidth(const MachineConfig *config, int host, Direction direction)
{
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  const int nics = platform_nics_per_host(config->platform);
  double bandwidth = 0;

  for (int i = 0; i < config->ranks * nics; i++) {
    const int own = host * nics + i % nics, other = host_of(config, i / nics) * nics + i % nics;
    if (other == own)
      continue;
    const Route route = direction == OUTWARDS ? platform_route(config->platform, own, other)
                                              : platform_route(config->platform, other, own);
    if (route.is_missing)
      continue;
    if (route.length == 0)
      return INFINITY;
    const guint32 index = route.links[direction == OUTWARDS ? 0 : route.length - 1];
    const Link *link = link_table_get(platform_links(config->platform), index);
    if (link->is_fatpipe)
      return INFINITY;
    if (g_hash_table_add(used, GUINT_TO_POINTER(index)))
      bandwidth += link->bandwidth;
  }
  return bandwidth > 0 ? bandwidth : INFINITY;
}

static double
host_bandwidth(gconstpointer data, int rank, Direction direction)
{
  const MachineConfig *config = data;
  const Settings *settings = config->settings;
  const int host = host_of(config, rank);
  const gboolean is_static =
      settings->link_routing == LINK_ROUTING_AUTO || settings->link_routing == LINK_ROUTING_STATIC;
  const double cap = direction == OUTWARDS ? settings->nic_bandwidth : settings->nic_ejection;

  return fmin(is_static ? links_bandwidth(config, host, direction)
                        : platform_host_bandwidth(config->platform),
              cap * platform_nics_per_host(config->platform));
}

/* ---- Under LogGOPS, where every rank has a NIC of its own ---- */

static Time
loggops_latency(gconstpointer data, G_GNUC_UNUSED int from, G_GNUC_UNUSED int to)
{
  const Settings *settings = data;
  return settings->loggops_L;
}

/* A message's first byte is charged o and g in place of G. */
static double
loggops_bandwidth(gconstpointer data, G_GNUC_UNUSED int rank, G_GNUC_UNUSED Direction direction)
{
  const Settings *settings = data;
  const double per_byte =
      fmin((double) settings->loggops_G, (double) MIN(settings->loggops_o, settings->loggops_g));
  return per_byte > 0 ? (double) TIME_S / per_byte : INFINITY;
}

LowerBound
machine_lower_bound(const MachineConfig *config, const CallSource *call, gboolean uses_switches)
{
  if (network_needs_platform(config->network))
    return collective_lower_bound(call, &(NetworkLimits){call_source_args(call, 0).topology,
                                                         route_latency, host_bandwidth, config,
                                                         uses_switches});

  const CollTopology *apart = topology_acquire(NULL, call->size, NULL);
  const LowerBound bound = collective_lower_bound(
      call, &(NetworkLimits){apart, loggops_latency, loggops_bandwidth, config->settings, FALSE});
  topology_release(apart);
  return bound;
}
