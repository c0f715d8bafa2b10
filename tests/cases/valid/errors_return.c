/* ranks: 2; expect: ok */
/* With MPI_ERRORS_RETURN on the window, a synchronisation mistake comes back as
 * MPI_ERR_RMA_SYNC and the window stays usable. */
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

  int peer = 1 - rank, cell = 0, value = 8, kind;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);

  MPI_Error_class(MPI_Put(&value, 1, MPI_INT, peer, 0, 1, MPI_INT, win), &kind);
  check(kind == MPI_ERR_RMA_SYNC);
  MPI_Error_class(MPI_Win_unlock(peer, win), &kind);
  check(kind == MPI_ERR_RMA_SYNC);

  check(MPI_Win_fence(0, win) == MPI_SUCCESS);
  check(MPI_Accumulate(&value, 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_SUM, win) == MPI_SUCCESS);
  check(MPI_Win_fence(0, win) == MPI_SUCCESS);
  check(cell == 8);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
