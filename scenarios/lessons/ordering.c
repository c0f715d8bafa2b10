/* Lesson 7: accumulate ordering.
 *
 * Rank 0 replaces an array at rank 1 with ones, twos, threes and fours, with no flush in between:
 * first in a window that keeps accumulates in order, as MPI does by default, then in one that
 * need not.
 *
 *   simulate --platform star:2 --scenario ordering.c --set compute=declared --timeline ordering.png
 */
#include <mpi.h>
#include <stdio.h>

#define VERSIONS 4
#define COUNT 2048

static void
replace(const char *name, const char *ordering, int rank)
{
  static int array[COUNT], versions[VERSIONS][COUNT];
  MPI_Info info;
  MPI_Win win;

  for (int version = 0; version < VERSIONS; version++)
    for (int i = 0; i < COUNT; i++)
      versions[version][i] = version + 1;
  MPI_Info_create(&info);
  MPI_Info_set(info, "accumulate_ordering", ordering);
  MPI_Win_create(array, sizeof array, sizeof *array, info, MPI_COMM_WORLD, &win);
  MPI_Win_set_name(win, name);
  MPI_Info_free(&info);

  if (rank == 0) {
    const double start = MPI_Wtime();
    MPI_Win_lock(MPI_LOCK_SHARED, 1, MPI_MODE_NOCHECK, win);
    for (int version = 0; version < VERSIONS; version++)
      MPI_Accumulate(versions[version], COUNT, MPI_INT, 1, 0, COUNT, MPI_INT, MPI_REPLACE, win);
    MPI_Win_unlock(1, win);
    printf("%s: %.1f us\n", name, (MPI_Wtime() - start) * 1e6);
    MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
  } else if (rank == 1) {
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Win_lock(MPI_LOCK_SHARED, 1, MPI_MODE_NOCHECK, win);
    printf("%s: rank 1 is left with %d\n", name, array[0]);
    MPI_Win_unlock(1, win);
  }
  MPI_Win_free(&win);
}

int
main(int argc, char **argv)
{
  int rank;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  replace("ordered", "rar,raw,war,waw", rank);
  replace("unordered", "none", rank);
  MPI_Finalize();
  return 0;
}
