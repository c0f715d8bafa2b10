/* ranks: 4; expect: ok */
/* MPI_IN_PLACE in nonblocking collectives, one of them on a long vector whose input
 * must not be overwritten too early. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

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

  enum {
    N = 20000
  };
  int *big = malloc(N * sizeof(int)), all[P], swap[P], largest = rank;
  MPI_Request req[4];
  MPI_Status status[4];
  for (int i = 0; i < N; i++)
    big[i] = i + rank;
  for (int i = 0; i < P; i++)
    swap[i] = 10 * rank + i;
  all[rank] = rank * rank;

  MPI_Ireduce(rank ? big : MPI_IN_PLACE, rank ? NULL : big, N, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD,
              &req[0]);
  MPI_Iallreduce(MPI_IN_PLACE, &largest, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD, &req[1]);
  MPI_Iallgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, 1, MPI_INT, MPI_COMM_WORLD, &req[2]);
  MPI_Ialltoall(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, swap, 1, MPI_INT, MPI_COMM_WORLD, &req[3]);
  MPI_Waitall(4, req, status);

  for (int i = 0; i < N; i++)
    check(big[i] == (rank ? i + rank : P * i + P * (P - 1) / 2));
  check(largest == P - 1);
  for (int i = 0; i < P; i++)
    check(all[i] == i * i && swap[i] == 10 * i + rank);
  free(big);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
