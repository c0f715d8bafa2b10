/* ranks: 3; expect: ok */
/* MPI_Ibarrier cannot complete before the last rank enters it. Once it has, a spin on
 * MPI_Test must come to an end. */
#include <mpi.h>
#include <stdio.h>

enum {
  P = 3
}; /* number of ranks */

static void
check(int good)
{
  if (!good)
    MPI_Abort(MPI_COMM_WORLD, 1);
}

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int last = P - 1, done = 0, token = 0;
  MPI_Request req;
  if (rank == last) {
    for (int i = 0; i < last; i++)
      MPI_Recv(&token, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Ibarrier(MPI_COMM_WORLD, &req);
  } else {
    MPI_Ibarrier(MPI_COMM_WORLD, &req);
    for (int i = 0; i < 50; i++) {
      MPI_Test(&req, &done, MPI_STATUS_IGNORE);
      check(!done);
    }
    MPI_Send(&token, 1, MPI_INT, last, 0, MPI_COMM_WORLD);
  }
  while (!done)
    MPI_Test(&req, &done, MPI_STATUS_IGNORE);
  check(req == MPI_REQUEST_NULL);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
