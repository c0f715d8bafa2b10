/* ranks: 2; expect: rma-sync */
/* Rank 0 unlocks a window that it has not locked. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  if (rank == 0)
    MPI_Win_unlock(1, win); /* <-- */
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
