/* Two races through one wrapper, which the compiler may inline. The test relies on the lines. */
#include <mpi.h>

static MPI_Win win;
static int cells[2], one = 1;

static void
put(int cell)
{
  MPI_Put(&one, 1, MPI_INT, 0, cell, 1, MPI_INT, win);
}

static void
first_race(void)
{
  put(0);
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  MPI_Win_create(cells, sizeof cells, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_fence(0, win);
  first_race();
  put(1);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
  return MPI_Finalize();
}
