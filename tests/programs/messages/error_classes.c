/* Bad arguments come back as their error classes, and leave MPI usable. On 2 ranks. */
#include "expect.h"

static void
errors_are_returned(void)
{
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
}

static void
bad_messages(void)
{
  EXPECT_ERROR(MPI_Send(&rank, 1, MPI_INT, size, 0, MPI_COMM_WORLD), MPI_ERR_RANK);
  EXPECT_ERROR(MPI_Send(&rank, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD), MPI_ERR_RANK);
  EXPECT_ERROR(MPI_Send(&rank, 1, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD), MPI_ERR_TAG);
  EXPECT_ERROR(MPI_Send(&rank, -1, MPI_INT, 0, 0, MPI_COMM_WORLD), MPI_ERR_COUNT);
  EXPECT_ERROR(MPI_Send(&rank, 1, MPI_INT, 0, 0, MPI_COMM_NULL), MPI_ERR_COMM);
  EXPECT_ERROR(MPI_Bsend(&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD), MPI_ERR_BUFFER);
}

static void
bad_requests(void)
{
  MPI_Request twice[2];

  MPI_Irecv(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &twice[0]);
  twice[1] = twice[0];
  EXPECT_ERROR(MPI_Start(&twice[0]), MPI_ERR_REQUEST);
  EXPECT_ERROR(MPI_Waitall(2, twice, MPI_STATUSES_IGNORE), MPI_ERR_REQUEST);
  EXPECT(MPI_Wait(&twice[0], MPI_STATUS_IGNORE) == MPI_SUCCESS);
  EXPECT_ERROR(MPI_Wait(&twice[1], MPI_STATUS_IGNORE), MPI_ERR_REQUEST);
  EXPECT_ERROR(MPI_Request_free(&twice[0]), MPI_ERR_REQUEST);
}

static void
bad_groups_and_communicators(void)
{
  MPI_Group world, group;
  MPI_Comm comm = MPI_COMM_WORLD;
  int value;

  MPI_Comm_group(MPI_COMM_WORLD, &world);
  EXPECT_ERROR(MPI_Group_incl(world, 2, (int[]){1, 1}, &group), MPI_ERR_RANK);
  EXPECT_ERROR(MPI_Group_range_incl(world, 1, (int[][3]){{0, 1, 0}}, &group), MPI_ERR_ARG);
  EXPECT_ERROR(MPI_Comm_free(&comm), MPI_ERR_COMM);
  EXPECT_ERROR(MPI_Comm_remote_size(MPI_COMM_WORLD, &value), MPI_ERR_COMM);

  MPI_Comm alone;
  MPI_Comm_split(MPI_COMM_WORLD, rank, 0, &alone);
  EXPECT_ERROR(MPI_Comm_create(alone, world, &comm), MPI_ERR_GROUP);
  MPI_Comm_free(&alone);
  MPI_Group_free(&world);
}

static void
bad_topologies(void)
{
  const int huge[] = {65536, 65536, 65536, 65536};
  MPI_Comm comm;
  int value;

  EXPECT_ERROR(MPI_Cart_create(MPI_COMM_WORLD, 4, huge, huge, 0, &comm), MPI_ERR_ARG);
  EXPECT_ERROR(MPI_Cartdim_get(MPI_COMM_WORLD, &value), MPI_ERR_TOPOLOGY);
  EXPECT_ERROR(MPI_Dims_create(7, 2, (int[]){0, 3}), MPI_ERR_DIMS);
}

PARTS(errors_are_returned, bad_messages, bad_requests, bad_groups_and_communicators, bad_topologies)
