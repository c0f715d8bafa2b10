#include "sim/runtime/group.h"

#include "sim/base/hash.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int world_rank, rank;
} Member;

struct Group {
  int size;
  int first, stride; /* unless there is a table */
  int *table;        /* the world rank of each member */
  Member *sorted;    /* with a table: by world rank */
  guint64 fingerprint;
  gint64 references;
};

/* Every live group. Sharing immutable values saves memory and tells no rank anything. */
static GHashTable *live_groups;

static guint
hash_group(gconstpointer key)
{
  return (guint) ((const Group *) key)->fingerprint;
}

static gboolean
same_members(gconstpointer left, gconstpointer right)
{
  const Group *a = left;
  const Group *b = right;

  if (a->size != b->size || (a->table == NULL) != (b->table == NULL))
    return FALSE;
  if (a->table == NULL)
    return a->first == b->first && a->stride == b->stride;
  return memcmp(a->table, b->table, a->size * sizeof *a->table) == 0;
}

static guint64
compute_fingerprint(const Group *group)
{
  guint64 hash = hash_mix(hash_mix(hash_mix(0, group->size), group->first), group->stride);

  for (int i = 0; group->table != NULL && i < group->size; i++)
    hash = hash_mix(hash, group->table[i]);
  return hash;
}

static int
by_world_rank(const void *left, const void *right)
{
  return ((const Member *) left)->world_rank - ((const Member *) right)->world_rank;
}

static void
adopt_table(Group *group)
{
  group->table = g_memdup2(group->table, group->size * sizeof *group->table);
  group->sorted = g_new(Member, group->size);
  for (int i = 0; i < group->size; i++)
    group->sorted[i] = (Member){group->table[i], i};
  qsort(group->sorted, group->size, sizeof *group->sorted, by_world_rank);
}

/* The one group with this value, whose table is only borrowed. */
static Group *
intern(Group value)
{
  value.fingerprint = compute_fingerprint(&value);
  if (live_groups == NULL)
    live_groups = g_hash_table_new(hash_group, same_members);

  Group *group = g_hash_table_lookup(live_groups, &value);
  if (group == NULL) {
    group = g_memdup2(&value, sizeof value);
    if (group->table != NULL)
      adopt_table(group);
    g_hash_table_add(live_groups, group);
  }
  return group_ref(group);
}

Group *
group_new_strided(int first, int stride, int size)
{
  return intern(
      (Group){.size = size, .first = size > 0 ? first : 0, .stride = size > 1 ? stride : 1});
}

Group *
group_new(const int *world_ranks, int size)
{
  const int stride = size > 1 ? world_ranks[1] - world_ranks[0] : 1;

  for (int i = 2; i < size; i++)
    if (world_ranks[i] - world_ranks[i - 1] != stride)
      return intern((Group){.size = size, .table = (int *) world_ranks});
  return group_new_strided(size > 0 ? world_ranks[0] : 0, stride, size);
}

Group *
group_ref(Group *group)
{
  group->references++;
  return group;
}

void
group_unref(Group *group)
{
  if (--group->references > 0)
    return;
  g_hash_table_remove(live_groups, group);
  g_free(group->table);
  g_free(group->sorted);
  g_free(group);
}

int
group_size(const Group *group)
{
  return group->size;
}

int
group_world_rank(const Group *group, int rank)
{
  return group->table != NULL ? group->table[rank] : group->first + rank * group->stride;
}

int
group_rank_of(const Group *group, int world_rank)
{
  if (group->table != NULL) {
    const Member key = {.world_rank = world_rank};
    const Member *found = bsearch(&key, group->sorted, group->size, sizeof key, by_world_rank);
    return found != NULL ? found->rank : GROUP_ABSENT;
  }

  const div_t steps = div(world_rank - group->first, group->stride);
  return steps.rem == 0 && steps.quot >= 0 && steps.quot < group->size ? steps.quot : GROUP_ABSENT;
}

gboolean
group_is_strided(const Group *group, int *first, int *stride)
{
  *first = group->first;
  *stride = group->stride;
  return group->table == NULL;
}

guint64
group_fingerprint(const Group *group)
{
  return group->fingerprint;
}

Group *
group_include(const Group *group, const int *ranks, int count)
{
  g_autofree int *members = g_new(int, count);

  for (int i = 0; i < count; i++)
    members[i] = group_world_rank(group, ranks[i]);
  return group_new(members, count);
}

Group *
group_include_strided(const Group *group, int first, int stride, int count)
{
  if (count <= 1)
    return group_include(group, &first, count);
  if (group->table == NULL)
    return group_new_strided(group_world_rank(group, first), stride * group->stride, count);

  g_autofree int *ranks = g_new(int, count);
  for (int i = 0; i < count; i++)
    ranks[i] = first + i * stride;
  return group_include(group, ranks, count);
}

Group *
group_exclude(const Group *group, const int *ranks, int count)
{
  g_autoptr(Group) excluded = group_include(group, ranks, count);

  return group_difference(group, excluded);
}

/* Copies out the members of `group` that are in `filter`, or those that are not. Returns how many.
 */
static int
select_members(const Group *group, const Group *filter, gboolean inside, int *selected)
{
  int count = 0;

  for (int i = 0; i < group->size; i++) {
    const int member = group_world_rank(group, i);
    if ((group_rank_of(filter, member) != GROUP_ABSENT) == inside)
      selected[count++] = member;
  }
  return count;
}

static Group *
filtered(const Group *group, const Group *filter, gboolean inside)
{
  g_autofree int *members = g_new(int, group->size);

  return group_new(members, select_members(group, filter, inside, members));
}

Group *
group_union(const Group *a, const Group *b)
{
  if (a->size == 0)
    return filtered(b, a, FALSE);

  g_autofree int *members = g_new(int, (gsize) a->size + b->size);
  for (int i = 0; i < a->size; i++)
    members[i] = group_world_rank(a, i);
  return group_new(members, a->size + select_members(b, a, FALSE, members + a->size));
}

Group *
group_intersection(const Group *a, const Group *b)
{
  return filtered(a, b, TRUE);
}

Group *
group_difference(const Group *a, const Group *b)
{
  return filtered(a, b, FALSE);
}

gboolean
group_is_subset(const Group *part, const Group *whole)
{
  if (part == whole)
    return TRUE;

  /* Between two progressions, the first two members and the last decide. */
  const gboolean strided = part->table == NULL && whole->table == NULL;
  for (int i = 0; i < part->size; i++) {
    if (strided && i == 2)
      i = part->size - 1;
    if (group_rank_of(whole, group_world_rank(part, i)) == GROUP_ABSENT)
      return FALSE;
  }
  return TRUE;
}

int
group_compare(const Group *a, const Group *b)
{
  if (a == b)
    return MPI_IDENT;
  return a->size == b->size && group_is_subset(a, b) ? MPI_SIMILAR : MPI_UNEQUAL;
}
