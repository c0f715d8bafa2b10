/* ranks: 3; expect: ok */
/* A ticket lock built from atomics and flushes. Only the atomics order the plain gets
 * and puts of the critical section. */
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
    NEXT,
    SERVING,
    DATA
  };
  int mem[3] = {0, 0, 0}, one = 1, ticket, serving, data;
  MPI_Win win;
  MPI_Win_create(mem, sizeof mem, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Win_lock_all(0, win);
  for (int i = 0; i < 3; i++) {
    MPI_Fetch_and_op(&one, &ticket, MPI_INT, 0, NEXT, MPI_SUM, win);
    MPI_Win_flush(0, win);
    do {
      MPI_Fetch_and_op(&one, &serving, MPI_INT, 0, SERVING, MPI_NO_OP, win);
      MPI_Win_flush(0, win);
    } while (serving != ticket);

    MPI_Get(&data, 1, MPI_INT, 0, DATA, 1, MPI_INT, win);
    MPI_Win_flush(0, win);
    check(data == 7 * ticket);
    data += 7;
    MPI_Put(&data, 1, MPI_INT, 0, DATA, 1, MPI_INT, win);
    MPI_Win_flush(0, win);

    MPI_Accumulate(&one, 1, MPI_INT, 0, SERVING, 1, MPI_INT, MPI_SUM, win);
    MPI_Win_flush(0, win);
  }
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
