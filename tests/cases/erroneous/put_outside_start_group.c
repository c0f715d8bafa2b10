/* ranks: 3; expect: rma-sync */
/* The access epoch names rank 1 only, but the put goes to rank 2. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0, value = 1, peer = rank == 0 ? 1 : 0;
  MPI_Win win;
  MPI_Group world, other;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &peer, &other);
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  if (rank == 0) {
    MPI_Win_start(other, 0, win);
    MPI_Put(&value, 1, MPI_INT, 2, 0, 1, MPI_INT, win); /* <-- */
    MPI_Win_complete(win);
  } else if (rank == 1) {
    MPI_Win_post(other, 0, win);
    MPI_Win_wait(win);
  }
  MPI_Win_free(&win);
  MPI_Group_free(&other);
  MPI_Group_free(&world);

  MPI_Finalize();
  return 0;
}
