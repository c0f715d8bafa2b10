/* ranks: 2; expect: ok */
/* A fence without assertions opens no epoch unless RMA calls and another fence follow.
 * Here it is followed by local access, by a lock and by post/start. */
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

  int peer = 1 - rank, cell = 0, value = 10 + rank;
  MPI_Win win;
  MPI_Group world, other;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &peer, &other);
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  MPI_Put(&value, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  check(cell == 10 + peer);
  cell = 20 + rank;
  MPI_Win_fence(0, win);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Get(&value, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_unlock(peer, win);
  check(value == 20 + peer);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Win_fence(0, win);
  value = 30 + rank;
  MPI_Win_post(other, 0, win);
  MPI_Win_start(other, 0, win);
  MPI_Put(&value, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_complete(win);
  MPI_Win_wait(win);
  check(cell == 30 + peer);

  MPI_Win_free(&win);
  MPI_Group_free(&other);
  MPI_Group_free(&world);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
