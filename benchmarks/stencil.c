/* stencil SIDE STEPS: a five-point stencil on a ring of ranks. Both grids lie in the window, so the
 * checker must look at every load and store. */
#include <mpi.h>
#include <stdlib.h>

static void
relax(const double *old, double *new, int side)
{
  for (int row = 1; row <= side; row++)
    for (int column = 1; column < side - 1; column++) {
      const int at = row * side + column;
      new[at] = 0.2 * (old[at] + old[at - 1] + old[at + 1] + old[at - side] + old[at + side]);
    }
}

int
main(int argc, char **argv)
{
  const int side = atoi(argv[1]), steps = atoi(argv[2]), cells = (side + 2) * side;
  int rank, ranks;
  double *grids;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Win_allocate(2 * cells * sizeof(double), sizeof(double), MPI_INFO_NULL, MPI_COMM_WORLD,
                   &grids, &win);
  for (int i = 0; i < 2 * cells; i++)
    grids[i] = rank + 1;
  for (int step = 0; step < steps; step++) {
    const int old = step % 2 * cells;
    MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
    MPI_Put(&grids[old + side], side, MPI_DOUBLE, (rank + ranks - 1) % ranks, old + cells - side,
            side, MPI_DOUBLE, win);
    MPI_Put(&grids[old + side * side], side, MPI_DOUBLE, (rank + 1) % ranks, old, side, MPI_DOUBLE,
            win);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
    relax(&grids[old], &grids[cells - old], side);
  }
  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
