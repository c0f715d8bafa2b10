/* Each rank adds its digit to a number under one exclusive lock. It fails if that gives argv[1]. */
#include <mpi.h>
#include <stdlib.h>

int
main(int argc, char **argv)
{
  static long number;
  long seen;
  int rank;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(&number, sizeof number, sizeof number, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
  MPI_Get(&seen, 1, MPI_LONG, 0, 0, 1, MPI_LONG, win);
  MPI_Win_flush(0, win);
  seen = 10 * seen + rank + 1;
  MPI_Put(&seen, 1, MPI_LONG, 0, 0, 1, MPI_LONG, win);
  MPI_Win_unlock(0, win);
  MPI_Win_free(&win);
  MPI_Finalize();
  return argc > 1 && number == strtol(argv[1], NULL, 10);
}
