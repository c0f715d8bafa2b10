/* ranks: 2; expect: rma-race */
/* A put and a get from one origin are not ordered, even under an exclusive lock,
 * unless a flush separates them. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0, value = 1, back = 0;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Barrier(MPI_COMM_WORLD);

  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, win);
    MPI_Put(&value, 1, MPI_INT, 1, 0, 1, MPI_INT, win); /* <-- */
    MPI_Get(&back, 1, MPI_INT, 1, 0, 1, MPI_INT, win);  /* <-- */
    MPI_Win_unlock(1, win);
  }
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
