/* While a long message is pending, its receiver does nothing but read the clock for 200 us. */
#include <mpi.h>
#include <stdio.h>

static char message[100000];

int
main(int argc, char **argv)
{
  int rank;
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    MPI_Send(message, sizeof message, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
  } else {
    MPI_Irecv(message, sizeof message, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request);
    while (MPI_Wtime() < 200e-6)
      continue;
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    printf("waited %.0f us\n", (MPI_Wtime() - 200e-6) * 1e6);
  }
  MPI_Finalize();
  return 0;
}
