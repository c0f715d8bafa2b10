/* ranks: 2; expect: request-misuse */
/* MPI_Start is for persistent requests; a nonblocking collective has already started. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int word = 1;
  MPI_Request req;

  MPI_Ibcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD, &req);
  if (rank == 1)
    MPI_Start(&req); /* <-- */
  MPI_Wait(&req, MPI_STATUS_IGNORE);

  MPI_Finalize();
  return 0;
}
