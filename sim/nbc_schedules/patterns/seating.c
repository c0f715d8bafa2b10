#include "sim/nbc_schedules/patterns/seating.h"

#include <stdlib.h>

/* What a group or a host is sorted by. */
typedef struct {
  gboolean has_root;
  int ranks;
  int place; /* the number of its first host, but see trade_places */
} Standing;

typedef struct {
  int host;
  Standing own, *group;
} Entry;

static int
compare_standings(const Standing *one, const Standing *other)
{
  if (one->has_root != other->has_root)
    return other->has_root - one->has_root;
  return one->ranks != other->ranks ? other->ranks - one->ranks : one->place - other->place;
}

static int
compare_entries(const void *one_entry, const void *other_entry)
{
  const Entry *one = one_entry, *other = other_entry;
  return one->group != other->group ? compare_standings(one->group, other->group)
                                    : compare_standings(&one->own, &other->own);
}

/* As in MPICH, what was first goes where the root's was. */
static void
trade_places(Standing *of_root, Standing *first)
{
  first->place = of_root->place;
  of_root->has_root = TRUE;
}

/* The groups' standings are put in `groups`, which has room for one to a host. */
static Entry *
sorted_hosts(const CollTopology *topology, int root_host, Standing *groups)
{
  g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
  Entry *entries = g_new0(Entry, topology->hosts);
  for (int host = 0; host < topology->hosts; host++) {
    gpointer number = GINT_TO_POINTER(topology->group_of_host ? topology->group_of_host[host] : 0);
    Standing *group = g_hash_table_lookup(by_number, number);
    if (group == NULL) {
      group = &groups[host];
      *group = (Standing){.place = host};
      g_hash_table_insert(by_number, number, group);
    }
    const int ranks = topology->host_start[host + 1] - topology->host_start[host];
    group->ranks += ranks;
    entries[host] = (Entry){host, {FALSE, ranks, host}, group};
  }
  Entry *of_root = &entries[root_host];
  trade_places(&of_root->own, &entries[of_root->group - groups].own);
  trade_places(of_root->group, &groups[0]);
  qsort(entries, (gsize) topology->hosts, sizeof *entries, compare_entries);
  return entries;
}

Seating
seating_new(const CollTopology *topology, int root)
{
  const int hosts = topology->hosts;
  g_autofree Standing *groups = g_new0(Standing, hosts);
  g_autofree Entry *entries = sorted_hosts(topology, topology->host_of_rank[root], groups);
  Seating seating = {hosts, 0, g_new(int, topology->host_start[hosts]), g_new0(int, hosts + 1),
                     g_new(int, hosts + 1)};

  for (int i = 0; i < hosts; i++) {
    const int *residents = topology->ranks_by_host + topology->host_start[entries[i].host];
    const int count = entries[i].own.ranks, first = i == 0 ? topology->index_on_host[root] : 0;
    for (int j = 0; j < count; j++)
      seating.ranks[seating.host_start[i] + j] = residents[(first + j) % count];
    seating.host_start[i + 1] = seating.host_start[i] + count;
    if (i == 0 || entries[i].group != entries[i - 1].group)
      seating.group_start[seating.groups++] = i;
  }
  seating.group_start[seating.groups] = hosts;
  return seating;
}

void
seating_clear(Seating *seating)
{
  g_free(seating->ranks);
  g_free(seating->host_start);
  g_free(seating->group_start);
}
