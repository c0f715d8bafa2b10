/* ranks: 2; expect: rma-race */
/* The result of a get is read before the unlock that completes it. */
#include <mpi.h>
#include <stdio.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 7, copy = 0, seen;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Barrier(MPI_COMM_WORLD);

  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win);
    MPI_Get(&copy, 1, MPI_INT, 1, 0, 1, MPI_INT, win); /* <-- */
    seen = copy;                                       /* <-- */
    MPI_Win_unlock(1, win);
    printf("saw %d\n", seen);
  }
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
