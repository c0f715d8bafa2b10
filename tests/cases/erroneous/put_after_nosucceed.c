/* ranks: 2; expect: rma-sync */
/* A fence with MPI_MODE_NOSUCCEED opens no epoch, so the put after it has none. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell[2] = {0, 0}, value = 1;
  MPI_Win win;
  MPI_Win_create(cell, sizeof cell, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  MPI_Put(&value, 1, MPI_INT, 1 - rank, 0, 1, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  if (rank == 0)
    MPI_Put(&value, 1, MPI_INT, 1, 1, 1, MPI_INT, win); /* <-- */
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
