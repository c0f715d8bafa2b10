/* The calls on groups, which are all local. */
#include "sim/mpi/communicators.h"

typedef Group *(*SetOperation)(const Group *a, const Group *b);
typedef Group *(*Selection)(const Group *group, const int *ranks, int count);

static int
rank_or_undefined(const Group *group, int world_rank)
{
  const int rank = group_rank_of(group, world_rank);

  return rank == GROUP_ABSENT ? MPI_UNDEFINED : rank;
}

int
PMPI_Group_size(MPI_Group group, int *size)
{
  BEGIN_LOCAL_CALL();
  Group *members;
  TRY(arg_group(call, group, &members));
  TRY(arg_pointer(call, size, "size"));
  *size = group_size(members);
  return MPI_SUCCESS;
}
MPI_ALIAS(Group_size);

int
PMPI_Group_rank(MPI_Group group, int *rank)
{
  BEGIN_LOCAL_CALL();
  Group *members;
  TRY(arg_group(call, group, &members));
  TRY(arg_pointer(call, rank, "rank"));
  *rank = rank_or_undefined(members, call->process->rank);
  return MPI_SUCCESS;
}
MPI_ALIAS(Group_rank);

static int
arg_list(Call *call, int n, const void *list, const char *what)
{
  PROPAGATE(REQUIRE(n >= 0, MPI_ERR_ARG, "n is %d", n));
  return arg_array(call, list, n, what);
}

int
PMPI_Group_translate_ranks(MPI_Group group1, int n, const int *ranks1, MPI_Group group2,
                           int *ranks2)
{
  BEGIN_LOCAL_CALL();
  Group *from, *to;
  TRY(arg_group(call, group1, &from));
  TRY(arg_group(call, group2, &to));
  TRY(arg_list(call, n, ranks1, "ranks1"));
  TRY(arg_list(call, n, ranks2, "ranks2"));

  for (int i = 0; i < n; i++) {
    if (ranks1[i] == MPI_PROC_NULL) {
      ranks2[i] = MPI_PROC_NULL;
    } else {
      TRY(arg_rank(call, ranks1[i], group_size(from), "rank to translate"));
      ranks2[i] = rank_or_undefined(to, group_world_rank(from, ranks1[i]));
    }
  }
  return MPI_SUCCESS;
}
MPI_ALIAS(Group_translate_ranks);

int
PMPI_Group_compare(MPI_Group group1, MPI_Group group2, int *result)
{
  BEGIN_LOCAL_CALL();
  Group *a, *b;
  TRY(arg_group(call, group1, &a));
  TRY(arg_group(call, group2, &b));
  TRY(arg_pointer(call, result, "result"));
  *result = group_compare(a, b);
  return MPI_SUCCESS;
}
MPI_ALIAS(Group_compare);

int
PMPI_Group_free(MPI_Group *group)
{
  BEGIN_LOCAL_CALL();
  Group *members;
  TRY(arg_pointer(call, group, "group"));
  TRY(arg_group(call, *group, &members));
  if (*group != MPI_GROUP_EMPTY) { /* which any constructor may return */
    handle_remove(call->process, *group);
    group_unref(members);
  }
  *group = MPI_GROUP_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(Group_free);

/* ---- From two groups ---- */

static int
combine(Call *call, SetOperation operation, MPI_Group group1, MPI_Group group2, MPI_Group *newgroup)
{
  Group *a, *b;
  PROPAGATE(arg_group(call, group1, &a));
  PROPAGATE(arg_group(call, group2, &b));
  PROPAGATE(arg_pointer(call, newgroup, "newgroup"));
  *newgroup = group_handle_new(call, operation(a, b));
  return MPI_SUCCESS;
}

int
PMPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, combine(call, group_union, group1, group2, newgroup));
}
MPI_ALIAS(Group_union);

int
PMPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, combine(call, group_intersection, group1, group2, newgroup));
}
MPI_ALIAS(Group_intersection);

int
PMPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, combine(call, group_difference, group1, group2, newgroup));
}
MPI_ALIAS(Group_difference);

/* ---- From a list of ranks ---- */

static int
arg_distinct_ranks(Call *call, const Group *group, int n, const int *ranks)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

  PROPAGATE(arg_list(call, n, ranks, "ranks"));
  for (int i = 0; i < n; i++) {
    PROPAGATE(arg_rank(call, ranks[i], group_size(group), "listed rank"));
    PROPAGATE(REQUIRE(g_hash_table_add(seen, GINT_TO_POINTER(ranks[i])), MPI_ERR_RANK,
                      "rank %d is listed twice", ranks[i]));
  }
  return MPI_SUCCESS;
}

static int
select_ranks(Call *call, Selection selection, MPI_Group group, int n, const int *ranks,
             MPI_Group *newgroup)
{
  Group *members;
  PROPAGATE(arg_group(call, group, &members));
  PROPAGATE(arg_distinct_ranks(call, members, n, ranks));
  PROPAGATE(arg_pointer(call, newgroup, "newgroup"));
  *newgroup = group_handle_new(call, selection(members, ranks, n));
  return MPI_SUCCESS;
}

int
PMPI_Group_incl(MPI_Group group, int n, const int *ranks, MPI_Group *newgroup)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, select_ranks(call, group_include, group, n, ranks, newgroup));
}
MPI_ALIAS(Group_incl);

int
PMPI_Group_excl(MPI_Group group, int n, const int *ranks, MPI_Group *newgroup)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, select_ranks(call, group_exclude, group, n, ranks, newgroup));
}
MPI_ALIAS(Group_excl);

/* ---- From ranges ---- */

typedef struct {
  int first, stride, count;
} Range;

static int
arg_range(Call *call, const Group *group, const int triplet[3], Range *range)
{
  const int first = triplet[0];
  const gint64 distance = (gint64) triplet[1] - first;
  const int stride = triplet[2];

  PROPAGATE(REQUIRE(stride != 0 && distance * stride >= 0, MPI_ERR_ARG,
                    "steps of %d do not lead from %d to %d", stride, first, triplet[1]));
  PROPAGATE(REQUIRE(first >= 0 && first < group_size(group), MPI_ERR_ARG,
                    "a range starts at %d, outside the group of %d", first, group_size(group)));

  const int last = (int) (first + distance / stride * stride);
  PROPAGATE(REQUIRE(last >= 0 && last < group_size(group), MPI_ERR_ARG,
                    "a range reaches %d, outside the group of %d", last, group_size(group)));
  *range = (Range){first, stride, (last - first) / stride + 1};
  return MPI_SUCCESS;
}

/* The members that the ranges name, as a new reference. One range needs no list of them. */
static int
arg_ranges(Call *call, const Group *group, int n, int ranges[][3], Group **named)
{
  g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(int));

  PROPAGATE(arg_list(call, n, ranges, "ranges"));
  for (int i = 0; i < n && (int) ranks->len <= group_size(group); i++) {
    Range range;
    PROPAGATE(arg_range(call, group, ranges[i], &range));
    if (n == 1) {
      *named = group_include_strided(group, range.first, range.stride, range.count);
      return MPI_SUCCESS;
    }
    for (int k = 0; k < range.count; k++)
      g_array_append_vals(ranks, &(int){range.first + k * range.stride}, 1);
  }

  const int *list = (const int *) (gpointer) ranks->data;
  PROPAGATE(arg_distinct_ranks(call, group, (int) ranks->len, list));
  *named = group_include(group, list, (int) ranks->len);
  return MPI_SUCCESS;
}

static int
select_ranges(Call *call, gboolean include, MPI_Group group, int n, int ranges[][3],
              MPI_Group *newgroup)
{
  Group *members;
  g_autoptr(Group) named = NULL;
  PROPAGATE(arg_group(call, group, &members));
  PROPAGATE(arg_ranges(call, members, n, ranges, &named));
  PROPAGATE(arg_pointer(call, newgroup, "newgroup"));
  *newgroup = group_handle_new(call, include ? group_ref(named) : group_difference(members, named));
  return MPI_SUCCESS;
}

int
PMPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, select_ranges(call, TRUE, group, n, ranges, newgroup));
}
MPI_ALIAS(Group_range_incl);

int
PMPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, select_ranges(call, FALSE, group, n, ranges, newgroup));
}
MPI_ALIAS(Group_range_excl);
