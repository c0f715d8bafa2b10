/* ranks: 2; expect: ok */
/* All ten communication calls act in turn on one remote integer. */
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

  int peer = 1 - rank, cell = 0, two = 2, ten = 10, old, expected = 44;
  MPI_Win win;
  MPI_Request req;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);

  MPI_Put(&ten, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_flush(peer, win);
  MPI_Accumulate(&two, 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_PROD, win);
  MPI_Win_flush(peer, win);
  MPI_Get_accumulate(&two, 1, MPI_INT, &old, 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_SUM, win);
  MPI_Win_flush(peer, win);
  check(old == 20);
  MPI_Fetch_and_op(&two, &old, MPI_INT, peer, 0, MPI_PROD, win);
  MPI_Win_flush(peer, win);
  check(old == 22);
  MPI_Compare_and_swap(&ten, &expected, &old, MPI_INT, peer, 0, win);
  MPI_Win_flush(peer, win);
  check(old == 44);
  MPI_Get(&old, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_flush(peer, win);
  check(old == 10);

  /* Waiting completes a request at the origin only; the target needs a flush. */
  MPI_Rput(&two, 1, MPI_INT, peer, 0, 1, MPI_INT, win, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Win_flush(peer, win);
  MPI_Raccumulate(&ten, 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_SUM, win, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Rget_accumulate(&two, 1, MPI_INT, &old, 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_SUM, win, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  check(old == 12);
  MPI_Win_flush(peer, win);
  MPI_Rget(&old, 1, MPI_INT, peer, 0, 1, MPI_INT, win, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  check(old == 14);

  MPI_Win_unlock(peer, win);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
