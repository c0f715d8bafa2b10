#include "sim/platform/placement.h"

#include "sim/base/error.h"
#include "sim/platform/host_file.h"

const char *const placement_names[] = {"block", "cyclic", "random", NULL};

typedef enum {
  POLICY_BLOCK,
  POLICY_CYCLIC,
  POLICY_RANDOM,
  POLICY_FILE,
} Policy;

static Policy
find_policy(const char *name)
{
  Policy policy = POLICY_BLOCK;
  while (policy < POLICY_FILE && g_ascii_strcasecmp(name, placement_names[policy]) != 0)
    policy++;
  return policy;
}

static GArray *
read_host_file(const Placement *placement, const PlatformSource *source, GError **error)
{
  if (g_file_test(placement->policy, G_FILE_TEST_EXISTS))
    return host_file_read(placement->policy, source, placement->ranks_per_node, error);

  const char *nearest = nearest_name(placement->policy, placement_names);
  if (nearest != NULL)
    error_unknown_name(error, "placement", placement->policy, placement_names);
  else
    error_input(error, "placement '%s' is not block, cyclic, random or an existing host file",
                placement->policy);
  return NULL;
}

gint64
placement_capacity(const Placement *placement, const PlatformSource *source, GError **error)
{
  if (find_policy(placement->policy) != POLICY_FILE)
    return (gint64) platform_source_hosts(source) * placement->ranks_per_node;

  g_autoptr(GArray) lines = read_host_file(placement, source, error);
  return lines != NULL ? host_file_slots(lines) : -1;
}

static int *
assign_from_file(const Placement *placement, const PlatformSource *source, int ranks,
                 GError **error)
{
  g_autoptr(GArray) lines = read_host_file(placement, source, error);
  if (lines == NULL)
    return NULL;
  if (ranks > host_file_slots(lines)) {
    error_input(error, "%d ranks do not fit: %s has room for %" G_GINT64_FORMAT, ranks,
                placement->policy, host_file_slots(lines));
    return NULL;
  }

  int *host_of_rank = g_new(int, ranks);
  int rank = 0;
  for (const HostSlots *line = (const HostSlots *) lines->data; rank < ranks; line++)
    for (int slot = 0; slot < line->slots && rank < ranks; slot++)
      host_of_rank[rank++] = line->host;
  return host_of_rank;
}

/* Neighbouring ranks still share a host, as when a scheduler hands out whichever nodes are free. */
static void
shuffle_hosts(int *host_of_rank, int ranks, int hosts, guint32 seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autofree int *order = g_new0(int, hosts);

  for (int host = 0; host < hosts; host++) {
    const int other = g_rand_int_range(random, 0, host + 1);
    order[host] = order[other];
    order[other] = host;
  }
  for (int rank = 0; rank < ranks; rank++)
    host_of_rank[rank] = order[host_of_rank[rank]];
}

int *
placement_assign(const Placement *placement, const PlatformSource *source, int ranks,
                 GError **error)
{
  const Policy policy = find_policy(placement->policy);
  if (policy == POLICY_FILE)
    return assign_from_file(placement, source, ranks, error);

  const int hosts = platform_source_hosts(source), per_host = placement->ranks_per_node;
  const int hosts_needed = (ranks - 1) / per_host + 1;
  if (hosts_needed > hosts) {
    error_input(error,
                "%d ranks do not fit on %d hosts at %d per host; raise --ranks-per-node or take a "
                "larger platform",
                ranks, hosts, per_host);
    return NULL;
  }

  int *host_of_rank = g_new(int, ranks);
  for (int rank = 0; rank < ranks; rank++)
    host_of_rank[rank] = policy == POLICY_CYCLIC ? rank % hosts_needed : rank / per_host;
  if (policy == POLICY_RANDOM)
    shuffle_hosts(host_of_rank, ranks, hosts, placement->seed);
  return host_of_rank;
}
