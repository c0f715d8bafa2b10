/* ranks: 3; expect: ok */
/* Three pairs of ranks overlap in a cycle. Blocking reductions in this order would
 * deadlock; nonblocking ones do not. */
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
  int mine = 1 << rank, with_right, with_left;
  MPI_Comm pair[P]; /* pair[i] joins rank i and the rank after it */
  MPI_Request req[2];
  MPI_Status status[2];
  for (int i = 0; i < P; i++)
    MPI_Comm_split(MPI_COMM_WORLD, i == rank || i == left ? 0 : MPI_UNDEFINED, rank, &pair[i]);

  MPI_Iallreduce(&mine, &with_right, 1, MPI_INT, MPI_BOR, pair[rank], &req[0]);
  MPI_Iallreduce(&mine, &with_left, 1, MPI_INT, MPI_BOR, pair[left], &req[1]);
  MPI_Waitall(2, req, status);
  check(with_right == (mine | 1 << right) && with_left == (mine | 1 << left));

  for (int i = 0; i < P; i++)
    if (pair[i] != MPI_COMM_NULL)
      MPI_Comm_free(&pair[i]);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
