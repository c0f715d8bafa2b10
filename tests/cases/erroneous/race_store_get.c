/* ranks: 2; expect: rma-race */
/* The target overwrites a location in the epoch in which another rank gets it. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0, copy = 0;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  if (rank == 0)
    MPI_Get(&copy, 1, MPI_INT, 1, 0, 1, MPI_INT, win); /* <-- */
  else
    cell = 5; /* <-- */
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
