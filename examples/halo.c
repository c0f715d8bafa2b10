/* Heat spreading along a ring of ranks. Each step puts the two end cells into the neighbours' halos
 * between two fences. It is a plain MPI program, but for MPIX_Compute. */
#include <mpi.h>
#include <stdio.h>

#define CELLS 256
#define STEPS 10

static void
relax(double *cells)
{
  double before = cells[0];

  for (int i = 1; i <= CELLS; i++) {
    const double here = cells[i];
    cells[i] = (before + here + cells[i + 1]) / 3;
    before = here;
  }
#ifdef FENCEPOST
  MPIX_Compute(CELLS * 10e-9); /* what that would take */
#endif
}

int
main(int argc, char **argv)
{
  static double cells[CELLS + 2];
  double heat = 0, total;
  int rank, ranks;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  cells[1] = rank == 0 ? 100 : 0;
  MPI_Win_create(cells, sizeof cells, sizeof *cells, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  const double start = MPI_Wtime();
  for (int step = 0; step < STEPS; step++) {
    MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
    MPI_Put(&cells[1], 1, MPI_DOUBLE, (rank + ranks - 1) % ranks, CELLS + 1, 1, MPI_DOUBLE, win);
    MPI_Put(&cells[CELLS], 1, MPI_DOUBLE, (rank + 1) % ranks, 0, 1, MPI_DOUBLE, win);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
    relax(cells);
  }
  const double seconds = MPI_Wtime() - start;

  for (int i = 1; i <= CELLS; i++)
    heat += cells[i];
  MPI_Reduce(&heat, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf("heat %.1f after %d steps of %.2f us\n", total, STEPS, seconds / STEPS * 1e6);
  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
