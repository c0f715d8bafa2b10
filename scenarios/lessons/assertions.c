/* Lesson 2: what assertions save.
 *
 * Each rank puts to the next between two fences: once saying that no epoch precedes the first
 * fence and none succeeds the second, and once saying nothing.
 *
 *   simulate --platform star:2 --scenario assertions.c --timeline assertions.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static void
shift(const char *label, int opening, int closing, MPI_Win win)
{
  int rank, ranks;

  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  usleep(1); /* stands for computation */

  const double start = MPI_Wtime();
  MPI_Win_fence(opening, win);
  MPI_Put(&rank, 1, MPI_INT, (rank + 1) % ranks, 0, 1, MPI_INT, win);
  MPI_Win_fence(closing, win);
  if (rank == 0)
    printf("%s: %.1f us\n", label, (MPI_Wtime() - start) * 1e6);
}

int
main(int argc, char **argv)
{
  int inbox = 0;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Win_create(&inbox, sizeof inbox, sizeof inbox, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  shift("with assertions", MPI_MODE_NOPRECEDE, MPI_MODE_NOSUCCEED, win);
  shift("without assertions", 0, 0, win);

  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
