/* ranks: 4; expect: ok */
/* The datatype, operation and communicator of a pending collective may be freed. They
 * live on until it completes. */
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

static void
add_pairs(void *in, void *inout, int *len, MPI_Datatype *type)
{
  (void) type;
  for (int i = 0; i < 2 * *len; i++)
    ((int *) inout)[i] += ((int *) in)[i];
}

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int mine[2] = {1, rank}, total[2];
  MPI_Datatype pair;
  MPI_Op op;
  MPI_Comm comm;
  MPI_Request req;
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_commit(&pair);
  MPI_Op_create(add_pairs, 1, &op);
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);

  MPI_Iallreduce(mine, total, 1, pair, op, comm, &req);
  MPI_Type_free(&pair);
  MPI_Op_free(&op);
  MPI_Comm_free(&comm);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  check(total[0] == P && total[1] == P * (P - 1) / 2);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
