/* ranks: 2; expect: rma-range */
/* Two integers are put at the last position of a four-integer window. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int mem[8] = {0}, values[2] = {1, 2};
  MPI_Win win;
  MPI_Win_create(mem, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  if (rank == 0)
    MPI_Put(values, 2, MPI_INT, 1, 3, 2, MPI_INT, win); /* <-- */
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
