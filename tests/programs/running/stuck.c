/* Rank 0 ends, rank 1 spins on a message that it never sends, and the others block. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank, value, done = 0;
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 1) {
    MPI_Irecv(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
    while (!done)
      MPI_Test(&request, &done, MPI_STATUS_IGNORE); /* spin */
  } else if (rank > 1) {
    MPI_Recv(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); /* block */
  }
  MPI_Finalize();
  return 0;
}
