/* A solver's loop: compute, then sum over all ranks. With the argument "nonblocking", each sum is
 * needed only one step later, as in pipelined conjugate gradients. */
#include <mpi.h>
#include <string.h>

#define STEPS 100
#define STEP_SECONDS 200e-6

int
main(int argc, char **argv)
{
  MPI_Request pending = MPI_REQUEST_NULL;
  double part = 1, sum = 0;

  MPI_Init(&argc, &argv);
  const int nonblocking = argc > 1 && strcmp(argv[1], "nonblocking") == 0;
  for (int step = 0; step < STEPS; step++) {
    MPIX_Compute(STEP_SECONDS);
    if (nonblocking) {
      MPI_Wait(&pending, MPI_STATUS_IGNORE);
      MPI_Iallreduce(&part, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &pending);
    } else {
      MPI_Allreduce(&part, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
  }
  MPI_Wait(&pending, MPI_STATUS_IGNORE);
  MPI_Finalize();
  return 0;
}
