/* ranks: 3; expect: rma-race */
/* An accumulate is atomic only against other accumulates, not against a put. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0, value = 1;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  if (rank == 1)
    MPI_Put(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, win); /* <-- */
  if (rank == 2)
    MPI_Accumulate(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, win); /* <-- */
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
