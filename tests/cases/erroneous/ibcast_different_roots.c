/* ranks: 2; expect: collective-mismatch */
/* Each rank names itself as the root of the broadcast. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int word = rank;
  MPI_Request req;

  MPI_Ibcast(&word, 1, MPI_INT, rank, MPI_COMM_WORLD, &req); /* <-- */
  MPI_Wait(&req, MPI_STATUS_IGNORE);

  MPI_Finalize();
  return 0;
}
