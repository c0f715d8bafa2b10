/* ranks: 2; expect: ok */
/* By default accumulates from one origin to one location take effect in program order,
 * with no flush between them. */
#include <mpi.h>
#include <stdio.h>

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

  enum {
    N = 8
  };
  int peer = 1 - rank, cell = 0, written[N], seen[N];
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  for (int i = 0; i < N; i++) {
    written[i] = 100 * rank + i + 1;
    MPI_Accumulate(&written[i], 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_REPLACE, win);
    MPI_Get_accumulate(NULL, 0, MPI_INT, &seen[i], 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_NO_OP, win);
  }
  MPI_Win_unlock(peer, win);
  for (int i = 0; i < N; i++)
    check(seen[i] == written[i]);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
