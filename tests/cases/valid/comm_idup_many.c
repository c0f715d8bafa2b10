/* ranks: 3; expect: ok */
/* Several MPI_Comm_idup calls are pending together. Each copy is a separate context,
 * so collectives on the copies may start in any order. */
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

  enum {
    N = 6
  };
  int value[N], relation;
  MPI_Comm copy[N];
  MPI_Request req[N];
  MPI_Status status[N];
  for (int i = 0; i < N; i++)
    MPI_Comm_idup(MPI_COMM_WORLD, &copy[i], &req[i]);
  MPI_Waitall(N, req, status);

  for (int k = 0; k < N; k++) {
    int i = (k + rank) % N;
    value[i] = i;
    MPI_Iallreduce(MPI_IN_PLACE, &value[i], 1, MPI_INT, MPI_SUM, copy[i], &req[i]);
  }
  MPI_Waitall(N, req, status);

  for (int i = 0; i < N; i++) {
    MPI_Comm_compare(copy[i], MPI_COMM_WORLD, &relation);
    check(relation == MPI_CONGRUENT && value[i] == P * i);
    MPI_Comm_free(&copy[i]);
  }

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
