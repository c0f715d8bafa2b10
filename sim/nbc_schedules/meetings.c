#include "sim/nbc_schedules/meetings.h"

typedef struct {
  int number, count;
  const int *peers;
  GArray *meetings; /* by ordinal */
} PeerGroup;

static GHashTable *group_by_peers;
static GPtrArray *groups, *group_of_meeting;

int
meeting_group(const int *peers, int count)
{
  const int all = -count;
  g_autoptr(GBytes) key =
      peers != NULL ? g_bytes_new(peers, count * sizeof *peers) : g_bytes_new(&all, sizeof all);

  if (groups == NULL) {
    group_by_peers = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    groups = g_ptr_array_new();
    group_of_meeting = g_ptr_array_new();
  }
  PeerGroup *group = g_hash_table_lookup(group_by_peers, key);
  if (group == NULL) {
    group = g_new(PeerGroup, 1);
    *group = (PeerGroup){(int) groups->len, count, peers ? g_bytes_get_data(key, NULL) : NULL,
                         g_array_new(FALSE, FALSE, sizeof(int))};
    g_ptr_array_add(groups, group);
    g_hash_table_insert(group_by_peers, g_steal_pointer(&key), group);
  }
  return group->number;
}

int
meeting_of(int group, int ordinal)
{
  GArray *meetings = ((PeerGroup *) groups->pdata[group])->meetings;

  while (meetings->len <= (guint) ordinal) {
    const int meeting = (int) group_of_meeting->len;
    g_array_append_val(meetings, meeting);
    g_ptr_array_add(group_of_meeting, groups->pdata[group]);
  }
  return g_array_index(meetings, int, ordinal);
}

int
meeting_size(int meeting)
{
  return ((const PeerGroup *) group_of_meeting->pdata[meeting])->count;
}

int
meeting_member(int meeting, int index)
{
  const PeerGroup *group = group_of_meeting->pdata[meeting];
  return group->peers != NULL ? group->peers[index] : index;
}
