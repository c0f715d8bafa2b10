/* ranks: 4; expect: ok */
/* The six nonblocking collectives that have a root, all pending at once. */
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

  int root = 2, word = rank == root ? 77 : 0, mine = rank + 1, sum = 0, piece, piece_v;
  int source[P], gathered[P], gathered_v[P], ones[P], reversed[P];
  MPI_Request req[6];
  MPI_Status status[6];
  for (int i = 0; i < P; i++) {
    source[i] = 10 * i;
    ones[i] = 1;
    reversed[i] = P - 1 - i;
  }

  MPI_Ibcast(&word, 1, MPI_INT, root, MPI_COMM_WORLD, &req[0]);
  MPI_Igather(&mine, 1, MPI_INT, gathered, 1, MPI_INT, root, MPI_COMM_WORLD, &req[1]);
  MPI_Igatherv(&mine, 1, MPI_INT, gathered_v, ones, reversed, MPI_INT, root, MPI_COMM_WORLD,
               &req[2]);
  MPI_Iscatter(source, 1, MPI_INT, &piece, 1, MPI_INT, root, MPI_COMM_WORLD, &req[3]);
  MPI_Iscatterv(source, ones, reversed, MPI_INT, &piece_v, 1, MPI_INT, root, MPI_COMM_WORLD,
                &req[4]);
  MPI_Ireduce(&mine, &sum, 1, MPI_INT, MPI_SUM, root, MPI_COMM_WORLD, &req[5]);
  MPI_Waitall(6, req, status);

  check(word == 77 && piece == 10 * rank && piece_v == 10 * (P - 1 - rank));
  if (rank == root) {
    check(sum == P * (P + 1) / 2);
    for (int i = 0; i < P; i++)
      check(gathered[i] == i + 1 && gathered_v[i] == P - i);
  }

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
