/* ranks: 4; expect: ok */
/* Inside one lock_all epoch, flush_local releases the origin buffer and flush_all
 * completes the puts at their targets. */
#include <mpi.h>
#include <stdio.h>

enum {
  P = 4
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

  int *table, value;
  MPI_Win win;
  MPI_Win_allocate(P * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &table, &win);

  MPI_Win_lock_all(0, win);
  for (int target = 0; target < P; target++) {
    value = 10 * rank + target;
    MPI_Put(&value, 1, MPI_INT, target, rank, 1, MPI_INT, win);
    MPI_Win_flush_local(target, win);
  }
  value = -1;
  MPI_Win_flush_all(win);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_sync(win);
  for (int source = 0; source < P; source++)
    check(table[source] == 10 * source + rank);

  MPI_Get(&value, 1, MPI_INT, (rank + 1) % P, 0, 1, MPI_INT, win);
  MPI_Win_flush_local_all(win);
  check(value == (rank + 1) % P);
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
