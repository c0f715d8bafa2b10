/* ranks: 3; expect: accumulate-ops */
/* Concurrent accumulates on one location must use the same basic type. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  union {
    int i;
    float f;
  } cell = {0};
  int whole = 1;
  float real = 1.0f;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  if (rank == 1)
    MPI_Accumulate(&whole, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, win); /* <-- */
  if (rank == 2)
    MPI_Accumulate(&real, 1, MPI_FLOAT, 0, 0, 1, MPI_FLOAT, MPI_SUM, win); /* <-- */
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
