/* ranks: 3; expect: ok */
/* A shift along an open chain. The last rank targets MPI_PROC_NULL, the first exposes
 * no memory, and a transfer of zero items needs no buffer. */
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

  int next = rank + 1 < P ? rank + 1 : MPI_PROC_NULL;
  int cell = -1, value = 40 + rank, untouched = 99;
  MPI_Win win;
  MPI_Win_create(rank ? &cell : NULL, rank ? sizeof cell : 0, sizeof cell, MPI_INFO_NULL,
                 MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  MPI_Put(&value, 1, MPI_INT, next, 0, 1, MPI_INT, win);
  MPI_Get(&untouched, 1, MPI_INT, MPI_PROC_NULL, 0, 1, MPI_INT, win);
  MPI_Accumulate(&value, 1, MPI_INT, MPI_PROC_NULL, 0, 1, MPI_INT, MPI_SUM, win);
  MPI_Put(NULL, 0, MPI_INT, 0, 0, 0, MPI_INT, win);
  MPI_Win_fence(0, win);

  check(cell == (rank ? 39 + rank : -1));
  check(untouched == 99);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
