/* ranks: 4; expect: ok */
/* An exclusive lock makes get-flush-put an atomic increment. Afterwards all ranks read
 * the total under shared locks. */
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

  int counter = 0, value;
  MPI_Win win;
  MPI_Win_create(&counter, sizeof counter, sizeof counter, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Barrier(MPI_COMM_WORLD);

  for (int i = 0; i < 5; i++) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    MPI_Get(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
    MPI_Win_flush(0, win);
    value++;
    MPI_Put(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
    MPI_Win_unlock(0, win);
  }
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
  MPI_Get(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_unlock(0, win);
  check(value == 5 * P);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
