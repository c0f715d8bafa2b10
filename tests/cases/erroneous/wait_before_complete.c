/* ranks: 2; expect: deadlock */
/* Each rank waits for the end of its exposure epoch before it ends its own access
 * epoch, which the other one is waiting for. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0, peer = 1 - rank;
  MPI_Win win;
  MPI_Group world, other;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &peer, &other);
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_post(other, 0, win);
  MPI_Win_start(other, 0, win);
  MPI_Put(&rank, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_wait(win); /* <-- */
  MPI_Win_complete(win);

  MPI_Win_free(&win);
  MPI_Group_free(&other);
  MPI_Group_free(&world);

  MPI_Finalize();
  return 0;
}
