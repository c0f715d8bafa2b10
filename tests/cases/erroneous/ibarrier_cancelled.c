/* ranks: 2; expect: request-misuse */
/* A nonblocking collective cannot be cancelled. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  MPI_Request req;

  MPI_Ibarrier(MPI_COMM_WORLD, &req);
  MPI_Cancel(&req); /* <-- */
  MPI_Wait(&req, MPI_STATUS_IGNORE);

  MPI_Finalize();
  return 0;
}
