/* ranks: 4; expect: ok */
/* On an intercommunicator each group receives what the other group contributes. Even
 * ranks face odd ranks. */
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

  int odd = rank % 2, word = rank == 0 ? 9 : 0, sum, remote[2];
  int root = odd ? 0 : rank == 0 ? MPI_ROOT : MPI_PROC_NULL;
  MPI_Comm half, inter;
  MPI_Request req[4];
  MPI_Status status[4];
  MPI_Comm_split(MPI_COMM_WORLD, odd, rank, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - odd, 5, &inter);

  MPI_Ibcast(&word, 1, MPI_INT, root, inter, &req[0]);
  MPI_Iallreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, inter, &req[1]);
  MPI_Iallgather(&rank, 1, MPI_INT, remote, 1, MPI_INT, inter, &req[2]);
  MPI_Ibarrier(inter, &req[3]);
  MPI_Waitall(4, req, status);

  check(word == (rank == 2 ? 0 : 9));
  check(sum == (odd ? 0 + 2 : 1 + 3));
  check(remote[0] == 1 - odd && remote[1] == 3 - odd);
  MPI_Comm_free(&inter);
  MPI_Comm_free(&half);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
