/* Partitioned communication, from rank 0 to rank 1. */
#include "../messages/expect.h"

#include <string.h>

#define CELLS 60

static MPI_Request
make(int *cells, int partitions, int count, MPI_Datatype type)
{
  MPI_Request request;

  if (rank == 0)
    MPI_Psend_init(cells, partitions, count, type, 1, 7, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  else
    MPI_Precv_init(cells, partitions, count, type, 0, 7, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  return request;
}

/* The receiver takes every other cell. */
static void
transfer(int sent, int received)
{
  const int partitions = rank == 0 ? sent : received;
  int cells[2 * CELLS] = {0};
  MPI_Datatype spaced;
  MPI_Status status;

  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced);
  MPI_Type_commit(&spaced);
  MPI_Request request = make(cells, partitions, CELLS / partitions, rank == 0 ? MPI_INT : spaced);
  MPI_Type_free(&spaced);
  for (int round = 1; round <= 2; round++) {
    MPI_Start(&request);
    for (int i = CELLS - 1; rank == 0 && i >= 0; i--) {
      cells[i] = round * i;
      if (i % (CELLS / sent) == 0)
        MPI_Pready(i / (CELLS / sent), request);
    }
    MPI_Wait(&request, &status);
    for (int i = 0; rank == 1 && i < CELLS; i++)
      EXPECT(cells[2 * i] == round * i && cells[2 * i + 1] == 0);
    EXPECT(rank == 0 || (status.MPI_TAG == 7 && count_of(&status, MPI_INT) == CELLS));
  }
  MPI_Request_free(&request);
}

static void
the_sides_may_be_cut_differently(void)
{
  const int cuts[] = {1, 4, 6, 60};

  for (int i = 0; i < 16; i++)
    transfer(cuts[i / 4], cuts[i % 4]);
}

static void
a_partition_arrives_before_the_rest_is_ready(void)
{
  int cells[2] = {0, 0}, arrived = 0;
  MPI_Request request = make(cells, 2, 1, MPI_INT);

  MPI_Start(&request);
  if (rank == 0) {
    cells[1] = 5;
    MPI_Pready(1, request);
    MPI_Recv(&cells[0], 1, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Pready(0, request);
  } else {
    while (!arrived)
      MPI_Parrived(request, 1, &arrived);
    MPI_Parrived(request, 0, &arrived);
    EXPECT(!arrived);
    MPI_Send(&cells[1], 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT(cells[0] == 5);
  MPI_Request_free(&request);
}

static void
requests_match_in_the_order_of_their_making(void)
{
  int cells[2] = {rank == 0 ? 1 : 0, rank == 0 ? 2 : 0};
  MPI_Request requests[2];

  for (int i = 0; i < 2; i++)
    requests[i] = make(&cells[i], 1, 1, MPI_INT);
  for (int i = 0; i < 2; i++) {
    MPI_Start(&requests[rank == 0 ? 1 - i : i]);
    if (rank == 0)
      MPI_Pready(0, requests[1 - i]);
  }
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  EXPECT(cells[0] == 1 && cells[1] == 2);
  for (int i = 0; i < 2; i++)
    MPI_Request_free(&requests[i]);
}

static void
misuse_is_refused(void)
{
  int cells[2] = {0, 0};

  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Request request = make(cells, 2 - rank, 1, MPI_INT);
  EXPECT_ERROR(MPI_Pready(0, request), MPI_ERR_REQUEST);
  MPI_Start(&request);
  EXPECT_ERROR(MPI_Request_free(&request), MPI_ERR_REQUEST);
  if (rank == 0) {
    EXPECT_ERROR(MPI_Pready(2, request), MPI_ERR_ARG);
    MPI_Pready_range(0, 1, request);
    EXPECT_ERROR(MPI_Pready(1, request), MPI_ERR_REQUEST);
  }
  EXPECT_ERROR(MPI_Wait(&request, MPI_STATUS_IGNORE), rank == 0 ? MPI_SUCCESS : MPI_ERR_TRUNCATE);
  MPI_Request_free(&request);
}

PARTS(the_sides_may_be_cut_differently, a_partition_arrives_before_the_rest_is_ready,
      requests_match_in_the_order_of_their_making, misuse_is_refused)
