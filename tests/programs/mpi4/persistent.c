/* Persistent collectives. */
#include "../messages/expect.h"

#include <string.h>

static void
each_start_reads_the_buffer_anew(void)
{
  int term, sum;
  MPI_Request request;

  MPI_Allreduce_init(&term, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  for (int round = 1; round <= 3; round++) {
    term = round * rank;
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    EXPECT(sum == round * size * (size - 1) / 2 && request != MPI_REQUEST_NULL);
  }
  MPI_Request_free(&request);
}

static void
ranks_may_start_them_in_different_orders(void)
{
  int values[2] = {rank == 0 ? 10 : 0, rank == 0 ? 20 : 0};
  MPI_Request requests[2];

  for (int i = 0; i < 2; i++)
    MPI_Bcast_init(&values[i], 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &requests[i]);
  MPI_Start(&requests[rank % 2]);
  MPI_Start(&requests[1 - rank % 2]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  EXPECT(values[0] == 10 && values[1] == 20);
  for (int i = 0; i < 2; i++)
    MPI_Request_free(&requests[i]);
}

static void
it_outlives_its_type_and_communicator(void)
{
  int cells[3] = {rank, -1, rank};
  MPI_Datatype ends;
  MPI_Comm comm;
  MPI_Request request;

  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Type_vector(2, 1, 2, MPI_INT, &ends);
  MPI_Type_commit(&ends);
  MPI_Bcast_init(cells, 1, ends, 1, comm, MPI_INFO_NULL, &request);
  MPI_Type_free(&ends);
  MPI_Comm_free(&comm);
  MPI_Start(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT(cells[0] == 1 && cells[1] == -1 && cells[2] == 1);
  MPI_Request_free(&request);
}

static void
it_crosses_an_intercommunicator(void)
{
  int one = 1, others = 0;
  MPI_Comm half, inter;
  MPI_Request request;

  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - rank % 2, 0, &inter);
  MPI_Allreduce_init(&one, &others, 1, MPI_INT, MPI_SUM, inter, MPI_INFO_NULL, &request);
  for (int round = 0; round < 2; round++) {
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    EXPECT(others == (size + rank % 2) / 2);
  }
  MPI_Request_free(&request);
  MPI_Comm_free(&inter);
  MPI_Comm_free(&half);
}

PARTS(each_start_reads_the_buffer_anew, ranks_may_start_them_in_different_orders,
      it_outlives_its_type_and_communicator, it_crosses_an_intercommunicator)
