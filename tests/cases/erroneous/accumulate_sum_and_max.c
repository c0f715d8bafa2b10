/* ranks: 3; expect: accumulate-ops */
/* Concurrent accumulates on one location must use the same operation or MPI_NO_OP. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0, value = 3;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  if (rank == 1)
    MPI_Accumulate(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, win); /* <-- */
  if (rank == 2)
    MPI_Accumulate(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_MAX, win); /* <-- */
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
