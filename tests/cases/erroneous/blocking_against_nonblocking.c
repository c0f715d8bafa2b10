/* ranks: 2; expect: collective-mismatch */
/* A blocking collective does not match its nonblocking form. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int sum;
  MPI_Request req;

  if (rank == 0) {
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD); /* <-- */
  } else {
    MPI_Iallreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &req); /* <-- */
    MPI_Wait(&req, MPI_STATUS_IGNORE);
  }

  MPI_Finalize();
  return 0;
}
