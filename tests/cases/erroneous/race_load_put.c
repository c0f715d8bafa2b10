/* ranks: 2; expect: rma-race */
/* The target reads its window before the fence that completes an incoming put. */
#include <mpi.h>
#include <stdio.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0, value = 1, seen = 0;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  if (rank == 0)
    MPI_Put(&value, 1, MPI_INT, 1, 0, 1, MPI_INT, win); /* <-- */
  else
    seen = cell; /* <-- */
  MPI_Win_fence(0, win);
  printf("rank %d saw %d\n", rank, seen);
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
