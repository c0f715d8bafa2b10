/* ranks: 3; expect: ok */
/* A spin lock taken and released with compare-and-swap on rank 0 guards a counter that
 * lives on rank 1. */
#include <mpi.h>
#include <stdio.h>

enum {
  P = 3
}; /* number of ranks */

static void
check(int good)
{
  if (!good)
    MPI_Abort(MPI_COMM_WORLD, 1);
}

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  enum {
    OWNER,
    COUNT
  };
  int mem[2] = {-1, 0}, nobody = -1, seen, count;
  MPI_Win win;
  MPI_Win_create(mem, sizeof mem, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Win_lock_all(0, win);
  for (int i = 0; i < 3; i++) {
    do {
      MPI_Compare_and_swap(&rank, &nobody, &seen, MPI_INT, 0, OWNER, win);
      MPI_Win_flush(0, win);
    } while (seen != nobody);

    MPI_Get(&count, 1, MPI_INT, 1, COUNT, 1, MPI_INT, win);
    MPI_Win_flush(1, win);
    count++;
    MPI_Put(&count, 1, MPI_INT, 1, COUNT, 1, MPI_INT, win);
    MPI_Win_flush(1, win);

    MPI_Compare_and_swap(&nobody, &rank, &seen, MPI_INT, 0, OWNER, win);
    MPI_Win_flush(0, win);
    check(seen == rank);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Get(&count, 1, MPI_INT, 1, COUNT, 1, MPI_INT, win);
  MPI_Win_unlock_all(win);
  check(count == 3 * P);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
