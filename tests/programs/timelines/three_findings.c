/* Puts that race: at the start, and in several ways at one moment a millisecond later. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int cell = 0;
  MPI_Win window = MPI_WIN_NULL;

  MPI_Init(&argc, &argv);
  MPI_Win_create(&cell, sizeof cell, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(&argc, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
  MPI_Win_fence(0, window);
  MPIX_Compute(1e-3);
  MPI_Put(&argc, 1, MPI_INT, 1, 0, 1, MPI_INT, window);
  MPI_Put(&argc, 1, MPI_INT, 1, 0, 1, MPI_INT, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
  return MPI_Finalize();
}
