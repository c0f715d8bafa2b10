/* ranks: 2; expect: request-misuse */
/* The request of a nonblocking collective may not be freed; it must be completed. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  MPI_Request req;

  MPI_Ibarrier(MPI_COMM_WORLD, &req);
  MPI_Request_free(&req); /* <-- */

  MPI_Finalize();
  return 0;
}
