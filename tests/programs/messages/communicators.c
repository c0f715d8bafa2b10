/* Groups and communicators. On 6 ranks. */
#include "expect.h"

#include <string.h>

static MPI_Group
world_ranks(int count, const int *ranks)
{
  MPI_Group world, group;

  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, count, ranks, &group);
  MPI_Group_free(&world);
  return group;
}

static void
expect_members(MPI_Group group, int count, const int *ranks)
{
  MPI_Group expected = world_ranks(count, ranks);
  int relation;

  MPI_Group_compare(group, expected, &relation);
  EXPECT(relation == MPI_IDENT);
  MPI_Group_free(&expected);
  MPI_Group_free(&group);
}

/* By traffic, not only by what the communicator says of itself. Frees it. */
static void
expect_peers(MPI_Comm comm, int count, const int *ranks)
{
  int heard[6];

  MPI_Allgather(&rank, 1, MPI_INT, heard, 1, MPI_INT, comm);
  EXPECT(memcmp(heard, ranks, count * sizeof *ranks) == 0);
  MPI_Comm_free(&comm);
}

static void
ranges_select_ranks(void)
{
  MPI_Group world, group;
  int translated[3];

  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_range_excl(world, 1, (int[][3]){{1, 4, 2}}, &group);
  expect_members(group, 4, (int[]){0, 2, 4, 5});
  MPI_Group_range_incl(world, 2, (int[][3]){{5, 2, -2}, {0, 0, 1}}, &group);
  MPI_Group_translate_ranks(world, 3, (int[]){0, 1, MPI_PROC_NULL}, group, translated);
  EXPECT(translated[0] == 2 && translated[1] == MPI_UNDEFINED && translated[2] == MPI_PROC_NULL);
  expect_members(group, 3, (int[]){5, 3, 0});
  MPI_Group_difference(world, world, &group);
  EXPECT(group == MPI_GROUP_EMPTY);
  MPI_Group_free(&world);
}

static void
a_duplicate_has_its_own_messages(void)
{
  MPI_Request requests[2];
  MPI_Comm copy;
  int relation, value;

  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  MPI_Comm_compare(copy, MPI_COMM_WORLD, &relation);
  EXPECT(relation == MPI_CONGRUENT);
  MPI_Isend(&rank, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(&size, 1, MPI_INT, rank, 0, copy, &requests[1]);
  MPI_Recv(&value, 1, MPI_INT, rank, 0, copy, MPI_STATUS_IGNORE);
  EXPECT(value == size);
  MPI_Recv(&value, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Comm_free(&copy);
}

static void
idup_copies_attributes_when_it_is_called(void)
{
  char name[MPI_MAX_OBJECT_NAME];
  MPI_Request request;
  MPI_Comm copy;
  int key, found, length;
  void *value;

  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  MPI_Comm_set_attr(MPI_COMM_WORLD, key, &size);
  MPI_Comm_idup(MPI_COMM_WORLD, &copy, &request);
  MPI_Comm_delete_attr(MPI_COMM_WORLD, key);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Comm_get_attr(copy, key, &value, &found);
  EXPECT(found && value == &size);
  MPI_Comm_get_name(copy, name, &length);
  EXPECT(length == 0);
  MPI_Comm_free_keyval(&key);
  expect_peers(copy, 6, (int[]){0, 1, 2, 3, 4, 5});
}

static void
create_takes_disjoint_groups(void)
{
  static const int teams[2][3] = {{2, 0, 1}, {4, 3, 5}};
  MPI_Group team = world_ranks(3, teams[rank / 3]);
  MPI_Comm comm;

  MPI_Comm_create(MPI_COMM_WORLD, team, &comm);
  MPI_Group_free(&team);
  expect_peers(comm, 3, teams[rank / 3]);
}

/* Rank 1 may start on the second group before rank 0 has started on the first. */
static void
overlapping_groups_with_one_tag_do_not_mix(void)
{
  for (int leader = 0; leader < 2; leader++) {
    const int pair[] = {leader, 2};
    MPI_Group group = world_ranks(2, pair);
    MPI_Comm comm;

    if (rank == 0 && leader == 0)
      MPI_Recv(NULL, 0, MPI_INT, 3, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 3 && leader == 0)
      MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
    if (rank == leader || rank == 2) {
      MPI_Comm_create_group(MPI_COMM_WORLD, group, 0, &comm);
      expect_peers(comm, 2, pair);
    }
    MPI_Group_free(&group);
  }
}

/* Ranks 1 and 0 face ranks 5, 4, 3 and 2. */
static MPI_Comm
new_intercomm(void)
{
  MPI_Comm side, inter;

  MPI_Comm_split(MPI_COMM_WORLD, rank < 2, -rank, &side);
  MPI_Intercomm_create(side, 0, MPI_COMM_WORLD, rank < 2 ? 5 : 1, 0, &inter);
  MPI_Comm_free(&side);
  return inter;
}

static void
an_intercommunicator_splits_and_merges(void)
{
  MPI_Comm inter = new_intercomm();
  MPI_Comm comm;

  MPI_Comm_split(inter, rank == 0 || rank == 2 ? rank : 1, rank, &comm);
  if (rank == 0 || rank == 2)
    EXPECT(comm == MPI_COMM_NULL);
  else
    expect_peers(comm, rank == 1 ? 3 : 1, rank == 1 ? (int[]){3, 4, 5} : (int[]){1});
  MPI_Intercomm_merge(inter, rank < 2, &comm);
  expect_peers(comm, 6, (int[]){5, 4, 3, 2, 1, 0});
  MPI_Comm_free(&inter);
}

static void
each_side_creates_its_own_part(void)
{
  MPI_Comm inter = new_intercomm();
  MPI_Group part = rank < 2 ? world_ranks(1, (int[]){0}) : world_ranks(2, (int[]){2, 4});
  MPI_Comm comm;

  MPI_Comm_create(inter, part, &comm);
  if (rank % 2 == 1)
    EXPECT(comm == MPI_COMM_NULL);
  else
    expect_peers(comm, rank == 0 ? 2 : 1, rank == 0 ? (int[]){2, 4} : (int[]){0});
  MPI_Group_free(&part);
  MPI_Comm_free(&inter);
}

PARTS(ranges_select_ranks, a_duplicate_has_its_own_messages,
      idup_copies_attributes_when_it_is_called, create_takes_disjoint_groups,
      overlapping_groups_with_one_tag_do_not_mix, an_intercommunicator_splits_and_merges,
      each_side_creates_its_own_part)
