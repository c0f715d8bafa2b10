/* ranks: 3; expect: ok */
/* A displacement is scaled by the unit that the target chose, not by the origin's. */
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

  int left = (rank + P - 1) % P, right = (rank + 1) % P;
  enum {
    N = 8
  };
  int *mem, value = 70 + rank;
  MPI_Win win;
  MPI_Win_allocate(N * sizeof(int), (rank + 1) * sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &mem,
                   &win);
  for (int i = 0; i < N; i++)
    mem[i] = 0;

  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  MPI_Put(&value, 1, MPI_INT, right, 2, 1, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSTORE | MPI_MODE_NOPUT | MPI_MODE_NOSUCCEED, win);

  for (int i = 0; i < N; i++)
    check(mem[i] == (i == 2 * (rank + 1) ? 70 + left : 0));
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
