/* ranks: 2; expect: collective-mismatch */
/* The root sends two integers and the receiver expects four. In a collective the
 * amounts must be equal. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int words[4] = {0};
  MPI_Request req;

  MPI_Ibcast(words, rank == 0 ? 2 : 4, MPI_INT, 0, MPI_COMM_WORLD, &req); /* <-- */
  MPI_Wait(&req, MPI_STATUS_IGNORE);

  MPI_Finalize();
  return 0;
}
