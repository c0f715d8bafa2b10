/* Lesson 5: passive target with a busy target.
 *
 * Rank 0 gets one number from rank 1 twice: while rank 1 computes, and while it waits inside MPI.
 * Rank 1 makes no call for either.
 *
 *   simulate --platform star:2 --scenario busy-target.c --timeline busy-target.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static void
fetch(const char *label, MPI_Win win)
{
  int value;

  const double start = MPI_Wtime();
  MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win);
  MPI_Get(&value, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  MPI_Win_unlock(1, win);
  printf("%s get: %d after %.1f us\n", label, value, (MPI_Wtime() - start) * 1e6);
}

int
main(int argc, char **argv)
{
  int rank, number = 42;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(&number, sizeof number, sizeof number, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  if (rank == 0) {
    usleep(1); /* stands for computation */
    fetch("first", win);
    usleep(1);
    fetch("second", win);
    usleep(1);
    MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
  } else if (rank == 1) {
    usleep(8);
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }

  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
