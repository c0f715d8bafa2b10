/* An ordered set of ranks of MPI_COMM_WORLD.
 *
 * A group is an immutable value that knows nothing of who holds it, and each value exists once, so
 * equal groups are the same pointer and cost one copy for all ranks together. One whose members are
 * evenly spaced has no table at all. Every constructor returns a reference. */
#pragma once

#include "sim/base/event_mpi.h"

#define GROUP_ABSENT (-1)

Group *group_new_strided(int first, int stride, int size);
/* The ranks are distinct. */
Group *group_new(const int *world_ranks, int size);

Group *group_ref(Group *group);
void group_unref(Group *group);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Group, group_unref)

int group_size(const Group *group);
int group_world_rank(const Group *group, int rank);
/* The rank in the group, or GROUP_ABSENT. */
int group_rank_of(const Group *group, int world_rank);
/* Whether member i is first + i * stride. */
gboolean group_is_strided(const Group *group, int *first, int *stride);
/* Depends only on the members and their order. */
guint64 group_fingerprint(const Group *group);

/* The members with these distinct ranks in `group`, in that order. */
Group *group_include(const Group *group, const int *ranks, int count);
/* The members first, first + stride and so on. */
Group *group_include_strided(const Group *group, int first, int stride, int count);
Group *group_exclude(const Group *group, const int *ranks, int count);
/* Each keeps the order of `a`; a union goes on with the rest of `b`. */
Group *group_union(const Group *a, const Group *b);
Group *group_intersection(const Group *a, const Group *b);
Group *group_difference(const Group *a, const Group *b);

gboolean group_is_subset(const Group *part, const Group *whole);
/* MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL. */
int group_compare(const Group *a, const Group *b);
