/* ranks: 4; expect: ok */
/* Joining decimal digits is associative but not commutative, so the operands must be
 * combined in rank order whatever the root. */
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
join(void *in, void *inout, int *len, MPI_Datatype *type)
{
  const int *a = in;
  int *b = inout;
  (void) type;
  for (int i = 0; i < *len; i++) {
    int shift = 1;
    while (shift <= b[i])
      shift *= 10;
    b[i] += a[i] * shift;
  }
}

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  const int prefix[P] = {1, 12, 123, 1234};
  int digit = rank + 1, at_root = 0, everywhere, upto;
  MPI_Op op;
  MPI_Request req[3];
  MPI_Status status[3];
  MPI_Op_create(join, 0, &op);

  MPI_Ireduce(&digit, &at_root, 1, MPI_INT, op, 2, MPI_COMM_WORLD, &req[0]);
  MPI_Iallreduce(&digit, &everywhere, 1, MPI_INT, op, MPI_COMM_WORLD, &req[1]);
  MPI_Iscan(&digit, &upto, 1, MPI_INT, op, MPI_COMM_WORLD, &req[2]);
  MPI_Waitall(3, req, status);

  check(rank != 2 || at_root == 1234);
  check(everywhere == 1234 && upto == prefix[rank]);
  MPI_Op_free(&op);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
