/* ranks: 3; expect: ok */
/* Memory is attached to a dynamic window, reached by its address, and detached again.
 * Each round uses a new region. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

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

  int left = (rank + P - 1) % P, right = (rank + 1) % P;
  MPI_Win win;
  MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  for (int n = 2; n <= 4; n += 2) {
    int *region = calloc(n, sizeof(int)), value = 10 * n + rank;
    MPI_Aint mine, theirs;
    MPI_Win_attach(win, region, n * sizeof(int));
    MPI_Get_address(&region[n - 1], &mine);
    MPI_Sendrecv(&mine, 1, MPI_AINT, left, 0, &theirs, 1, MPI_AINT, right, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);

    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, right, 0, win);
    MPI_Put(&value, 1, MPI_INT, right, theirs, 1, MPI_INT, win);
    MPI_Win_unlock(right, win);
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_Win_lock(MPI_LOCK_SHARED, rank, 0, win);
    check(region[0] == 0 && region[n - 1] == 10 * n + left);
    MPI_Win_unlock(rank, win);
    MPI_Win_detach(win, region);
    free(region);
  }
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
