/* Lesson 11: what a persistent collective saves.
 *
 * A library plans each collective before it sends anything. A loop of MPI_Iallreduce pays for that
 * in every round; MPI_Allreduce_init pays once, and MPI_Start only runs the plan.
 *
 *   simulate --platform star:4 --scenario persistent.c
 */
#include <mpi.h>
#include <stdio.h>

#define ROUNDS 4

static void
sum_nonblocking(double *term, double *sum)
{
  MPI_Request request;

  for (int round = 0; round < ROUNDS; round++) {
    MPI_Iallreduce(term, sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    *term = *sum / 2;
  }
}

static void
sum_persistent(double *term, double *sum)
{
  MPI_Request request;

  MPI_Allreduce_init(term, sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  for (int round = 0; round < ROUNDS; round++) {
    MPI_Start(&request); /* reads the term as it is now */
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    *term = *sum / 2;
  }
  MPI_Request_free(&request);
}

int
main(int argc, char **argv)
{
  double term = 1, sum;
  int rank;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  const double start = MPI_Wtime();
  sum_nonblocking(&term, &sum);
  const double middle = MPI_Wtime();
  sum_persistent(&term, &sum);
  const double end = MPI_Wtime();

  if (rank == 0)
    printf("nonblocking: %.1f us\npersistent: %.1f us\n", (middle - start) * 1e6,
           (end - middle) * 1e6);
  MPI_Finalize();
  return 0;
}
