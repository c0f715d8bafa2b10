/* A send that still waits for its receiver is withdrawn. On 2 ranks. */
#include "expect.h"

static void
the_message_is_gone(void)
{
  MPI_Request request;
  MPI_Status status;
  int flag;

  if (rank == 0) {
    MPI_Issend(&rank, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &request);
    MPI_Cancel(&request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &flag);
    EXPECT(flag);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Iprobe(0, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
  EXPECT(!flag);
}

PARTS(the_message_is_gone)
