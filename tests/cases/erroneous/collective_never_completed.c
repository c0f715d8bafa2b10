/* ranks: 2; expect: request-misuse */
/* Rank 1 reaches MPI_Finalize without completing its broadcast request. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  static int word = 3;
  MPI_Request req;

  MPI_Ibcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD, &req); /* <-- */
  if (rank == 0)
    MPI_Wait(&req, MPI_STATUS_IGNORE);

  MPI_Finalize();
  return 0;
}
