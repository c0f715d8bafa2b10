/* ranks: 2; expect: ok */
/* Two truthful uses of MPI_MODE_NOCHECK: a barrier puts every post before the matching
 * start, and later each lock has no competitor. */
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

  int peer = 1 - rank, cell = 0, value = 5 + rank, back = 0;
  MPI_Win win;
  MPI_Group world, other;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &peer, &other);
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_post(other, MPI_MODE_NOCHECK, win);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_start(other, MPI_MODE_NOCHECK, win);
  MPI_Put(&value, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_complete(win);
  MPI_Win_wait(win);
  check(cell == 5 + peer);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, peer, MPI_MODE_NOCHECK, win);
  MPI_Get(&back, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_unlock(peer, win);
  check(back == value);

  MPI_Win_free(&win);
  MPI_Group_free(&other);
  MPI_Group_free(&world);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
