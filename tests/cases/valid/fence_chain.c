/* ranks: 4; expect: ok */
/* A fence in the middle of a chain closes one epoch and opens the next. Each round
 * forwards the value that arrived in the round before. */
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

  int left = (rank + P - 1) % P, right = (rank + 1) % P;
  int slot[3] = {-1, -1, -1}, carry = rank;
  MPI_Win win;
  MPI_Win_create(slot, sizeof slot, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  for (int round = 0; round < 3; round++) {
    MPI_Put(&carry, 1, MPI_INT, right, round, 1, MPI_INT, win);
    MPI_Win_fence(round == 2 ? MPI_MODE_NOSUCCEED : 0, win);
    carry = slot[round];
    check(carry == (left + P - round) % P);
  }
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
