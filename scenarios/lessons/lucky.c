/* Lesson 13: right in every run, and wrong.
 *
 * Rank 0 takes a result from each worker as it comes, and expects the quick worker's first. It
 * always is, here. But nothing in the program says so, and time orders nothing in MPI.
 *
 *   simulate --platform star:3 --scenario lucky.c --explore all --timeline lucky.html
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  int rank, whole = 0, part = 0;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  if (rank == 0) {
    MPI_Recv(&whole, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(&part, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    printf("%d of %d\n", part, whole);
  } else if (rank <= 2) {
    const int result = rank == 1 ? 100 : 42;
    usleep(rank == 1 ? 1 : 1000); /* stands for computation */
    MPI_Send(&result, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }

  MPI_Finalize();
  return part > whole;
}
