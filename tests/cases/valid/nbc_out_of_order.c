/* ranks: 4; expect: ok */
/* Collectives start in the same order everywhere but each rank completes them in its
 * own order. A blocking collective runs in their midst. */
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

  int word[P], total = 0;
  MPI_Request req[P];
  for (int root = 0; root < P; root++) {
    word[root] = rank == root ? 50 + root : -1;
    MPI_Ibcast(&word[root], 1, MPI_INT, root, MPI_COMM_WORLD, &req[root]);
    if (root == 1)
      MPI_Allreduce(&rank, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  }
  check(total == P * (P - 1) / 2);

  for (int k = 0; k < P; k++) {
    int i = (rank + P - k) % P;
    MPI_Wait(&req[i], MPI_STATUS_IGNORE);
    check(word[i] == 50 + i && req[i] == MPI_REQUEST_NULL);
  }

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
