#include "sim/nbc_schedules/topology.h"

#include <string.h>

G_STATIC_ASSERT(TOPOLOGY_MAX_DIMENSIONS == LAYOUT_MAX_DIMENSIONS);

/* In all the remembered tables of a topology. */
#define MOST_REMEMBERED_ENTRIES (1 << 22)

typedef struct {
  const Layout *layout;
  int size;
  const int *world_ranks;
} GroupKey;

typedef struct {
  CollTopology topology; /* first, so that a pointer to it is one to this */
  GroupKey group;
  int references;
  GPtrArray *tables;
  const CollTopology *leaders;
  GHashTable *subsets; /* holds a reference to each; may be NULL */
  GHashTable *remembered;
} SharedTopology;

/* Stands for the tables that a real library's ranks would each compute at set-up, all alike. */
static GHashTable *shared_topologies;

static guint
group_hash(gconstpointer key)
{
  const GroupKey *group = key;
  guint hash = (guint) group->size;
  for (int i = 0; group->world_ranks != NULL && i < group->size; i++)
    hash = hash * 31 + (guint) group->world_ranks[i];
  return hash;
}

static gboolean
group_equal(gconstpointer one_key, gconstpointer other_key)
{
  const GroupKey *one = one_key, *other = other_key;
  if (one->layout != other->layout || one->size != other->size)
    return FALSE;
  if (one->world_ranks == NULL || other->world_ranks == NULL)
    return one->world_ranks == other->world_ranks;
  return memcmp(one->world_ranks, other->world_ranks, (gsize) one->size * sizeof(int)) == 0;
}

static int
world_rank(const GroupKey *group, int rank)
{
  return group->world_ranks != NULL ? group->world_ranks[rank] : rank;
}

static int
platform_host(const GroupKey *group, int rank)
{
  return group->layout != NULL ? group->layout->host_of_rank[world_rank(group, rank)] : rank;
}

static int *
new_table(SharedTopology *shared, int length)
{
  int *table = g_new0(int, length);
  g_ptr_array_add(shared->tables, table);
  return table;
}

static void
number_hosts(SharedTopology *shared)
{
  const GroupKey *group = &shared->group;
  CollTopology *topology = &shared->topology;
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  int *host_of_rank = new_table(shared, group->size);
  int *leader_of_host = new_table(shared, group->size);

  for (int rank = 0; rank < group->size; rank++) {
    gpointer key = GINT_TO_POINTER(platform_host(group, rank)), number;
    if (!g_hash_table_lookup_extended(numbers, key, NULL, &number)) {
      leader_of_host[topology->hosts] = rank;
      number = GINT_TO_POINTER(topology->hosts++);
      g_hash_table_insert(numbers, key, number);
    }
    host_of_rank[rank] = GPOINTER_TO_INT(number);
  }
  topology->host_of_rank = host_of_rank;
  topology->leader_of_host = leader_of_host;
}

static void
list_ranks_by_host(SharedTopology *shared)
{
  CollTopology *topology = &shared->topology;
  const int size = shared->group.size;
  int *index_on_host = new_table(shared, size);
  int *ranks_by_host = new_table(shared, size);
  int *host_start = new_table(shared, topology->hosts + 1);

  for (int rank = 0; rank < size; rank++)
    index_on_host[rank] = host_start[topology->host_of_rank[rank] + 1]++;
  topology->ranks_per_host = host_start[1];
  for (int host = 0; host < topology->hosts; host++) {
    if (host_start[host + 1] != host_start[1])
      topology->ranks_per_host = 0;
    host_start[host + 1] += host_start[host];
  }
  for (int rank = 0; rank < size; rank++)
    ranks_by_host[host_start[topology->host_of_rank[rank]] + index_on_host[rank]] = rank;

  topology->hosts_in_rank_order = true;
  for (int rank = 0; rank < size; rank++)
    topology->hosts_in_rank_order &= ranks_by_host[rank] == rank;
  topology->index_on_host = index_on_host;
  topology->ranks_by_host = ranks_by_host;
  topology->host_start = host_start;
}

static void
list_nics(SharedTopology *shared)
{
  const Layout *layout = shared->group.layout;
  const int nics = layout != NULL && layout->nic_of_rank != NULL ? layout->nics_per_host : 1;
  int *nic_of_rank = new_table(shared, shared->group.size);

  for (int rank = 0; nics > 1 && rank < shared->group.size; rank++)
    nic_of_rank[rank] = layout->nic_of_rank[world_rank(&shared->group, rank)] % nics;
  shared->topology.nics_per_host = nics;
  shared->topology.nic_of_rank = nic_of_rank;
}

static void
list_groups(SharedTopology *shared)
{
  CollTopology *topology = &shared->topology;
  int *group_of_host = new_table(shared, topology->hosts);
  for (int host = 0; host < topology->hosts; host++) {
    const int on_platform = platform_host(&shared->group, topology->leader_of_host[host]);
    group_of_host[host] = shared->group.layout->group_of_host[on_platform];
  }
  topology->group_of_host = group_of_host;
}

/* Adds one dimension of the platform to the ranks' positions, counting only the coordinates that
 * some rank has. Returns how many those are. */
static int
add_coordinate(const GroupKey *group, int host_stride, int side, int stride, int *positions)
{
  g_autofree int *used_below = g_new0(int, side + 1);
  for (int rank = 0; rank < group->size; rank++)
    used_below[platform_host(group, rank) / host_stride % side + 1] = 1;
  for (int coordinate = 0; coordinate < side; coordinate++)
    used_below[coordinate + 1] += used_below[coordinate];
  for (int rank = 0; rank < group->size; rank++)
    positions[rank] += stride * used_below[platform_host(group, rank) / host_stride % side];
  return used_below[side];
}

static void
find_torus(SharedTopology *shared)
{
  const GroupKey *group = &shared->group;
  CollTopology torus = shared->topology;
  int *position_of_rank = new_table(shared, group->size);
  int volume = 1, host_stride = 1;

  for (int dimension = 0; dimension < group->layout->dimensions; dimension++) {
    const int side = group->layout->sides[dimension];
    const int used = add_coordinate(group, host_stride, side, volume, position_of_rank);
    if (used > 1)
      torus.sides[torus.dimensions++] = used;
    volume *= used;
    host_stride *= side;
  }
  if (volume != group->size)
    return;

  int *rank_at_position = new_table(shared, group->size);
  for (int rank = 0; rank < group->size; rank++)
    rank_at_position[position_of_rank[rank]] = rank;
  torus.position_of_rank = position_of_rank;
  torus.rank_at_position = rank_at_position;
  shared->topology = torus;
}

static SharedTopology *
shared_topology_new(const GroupKey *group)
{
  SharedTopology *shared = g_new0(SharedTopology, 1);
  shared->group = *group;
  shared->remembered =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, g_free);
  shared->tables = g_ptr_array_new_with_free_func(g_free);
  if (group->world_ranks != NULL)
    shared->group.world_ranks = memcpy(new_table(shared, group->size), group->world_ranks,
                                       (gsize) group->size * sizeof(int));

  number_hosts(shared);
  list_ranks_by_host(shared);
  list_nics(shared);
  shared->topology.switches_reduce = group->layout != NULL && group->layout->switches_reduce;
  if (group->layout != NULL && group->layout->group_of_host != NULL)
    list_groups(shared);
  if (group->layout != NULL && group->layout->dimensions > 0 &&
      shared->topology.hosts == group->size)
    find_torus(shared);
  return shared;
}

const CollTopology *
topology_acquire(const Layout *layout, int size, const int *world_ranks)
{
  const GroupKey group = {layout, size, world_ranks};
  if (shared_topologies == NULL)
    shared_topologies = g_hash_table_new(group_hash, group_equal);

  SharedTopology *shared = g_hash_table_lookup(shared_topologies, &group);
  if (shared == NULL) {
    shared = shared_topology_new(&group);
    g_hash_table_insert(shared_topologies, &shared->group, shared);
  }
  shared->references++;
  return &shared->topology;
}

void
topology_release(const CollTopology *topology)
{
  SharedTopology *shared = (SharedTopology *) topology;
  if (shared == NULL || --shared->references > 0)
    return;
  g_hash_table_remove(shared_topologies, &shared->group);
  topology_release(shared->leaders);
  g_clear_pointer(&shared->subsets, g_hash_table_unref);
  g_ptr_array_unref(shared->tables);
  g_hash_table_unref(shared->remembered);
  g_free(shared);
}

const CollTopology *
topology_of_leaders(const CollTopology *topology)
{
  SharedTopology *shared = (SharedTopology *) topology;
  if (topology->hosts == shared->group.size)
    return topology;
  if (shared->leaders == NULL) {
    g_autofree int *leaders = g_new(int, topology->hosts);
    for (int host = 0; host < topology->hosts; host++)
      leaders[host] = world_rank(&shared->group, topology->leader_of_host[host]);
    shared->leaders = topology_acquire(shared->group.layout, topology->hosts, leaders);
  }
  return shared->leaders;
}

static void
release_subset(gpointer subset)
{
  topology_release(subset);
}

const CollTopology *
topology_of_subset(const CollTopology *topology, int count, const int *ranks)
{
  SharedTopology *shared = (SharedTopology *) topology;
  g_autofree int *members = g_new(int, count);

  for (int i = 0; i < count; i++)
    members[i] = world_rank(&shared->group, ranks != NULL ? ranks[i] : i);
  const CollTopology *subset = topology_acquire(shared->group.layout, count, members);
  if (shared->subsets == NULL)
    shared->subsets = g_hash_table_new_full(NULL, NULL, release_subset, NULL);
  if (subset == topology || g_hash_table_contains(shared->subsets, subset))
    topology_release(subset);
  else
    g_hash_table_add(shared->subsets, (gpointer) subset);
  return subset;
}

gconstpointer
topology_recall(const CollTopology *topology, GBytes *key)
{
  return g_hash_table_lookup(((const SharedTopology *) topology)->remembered, key);
}

gconstpointer
topology_remember(const CollTopology *topology, GBytes *key, gpointer table)
{
  const SharedTopology *shared = (const SharedTopology *) topology;
  if ((gint64) g_hash_table_size(shared->remembered) * shared->group.size > MOST_REMEMBERED_ENTRIES)
    g_hash_table_remove_all(shared->remembered);
  g_hash_table_insert(shared->remembered, g_bytes_ref(key), table);
  return table;
}
