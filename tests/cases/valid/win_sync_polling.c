/* ranks: 2; expect: ok */
/* In the unified model a rank may poll its own window for a flag that another rank
 * raises by accumulate. The payload was flushed before the flag. */
#include <mpi.h>
#include <stdio.h>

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
    FLAG,
    PAYLOAD
  };
  int *mem, *model, found, one = 1, payload = 1234;
  MPI_Win win;
  MPI_Win_allocate(2 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &mem, &win);
  MPI_Win_get_attr(win, MPI_WIN_MODEL, &model, &found);
  check(found);

  MPI_Win_lock_all(0, win);
  mem[FLAG] = mem[PAYLOAD] = 0;
  MPI_Win_sync(win);
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0) {
    MPI_Put(&payload, 1, MPI_INT, 1, PAYLOAD, 1, MPI_INT, win);
    MPI_Win_flush(1, win);
    MPI_Accumulate(&one, 1, MPI_INT, 1, FLAG, 1, MPI_INT, MPI_REPLACE, win);
    MPI_Win_flush(1, win);
  } else if (*model == MPI_WIN_UNIFIED) {
    volatile int *flag = &mem[FLAG];
    while (*flag == 0)
      MPI_Win_sync(win);
    MPI_Win_sync(win);
    check(mem[PAYLOAD] == 1234);
  }
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
