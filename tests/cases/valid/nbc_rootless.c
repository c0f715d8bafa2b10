/* ranks: 4; expect: ok */
/* The eleven nonblocking collectives that have no root, all pending at once. */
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

  int mine = rank + 1, out[P], ones[P], forward[P], reversed[P], bytes[P];
  int all[P], all_v[P], swap[P], swap_v[P], swap_w[P], sum, part, block, upto, before;
  MPI_Datatype types[P];
  MPI_Request req[11];
  MPI_Status status[11];
  for (int i = 0; i < P; i++) {
    out[i] = 10 * rank + i;
    ones[i] = 1;
    forward[i] = i;
    reversed[i] = P - 1 - i;
    bytes[i] = i * sizeof(int);
    types[i] = MPI_INT;
  }

  MPI_Ibarrier(MPI_COMM_WORLD, &req[0]);
  MPI_Iallgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD, &req[1]);
  MPI_Iallgatherv(&mine, 1, MPI_INT, all_v, ones, reversed, MPI_INT, MPI_COMM_WORLD, &req[2]);
  MPI_Ialltoall(out, 1, MPI_INT, swap, 1, MPI_INT, MPI_COMM_WORLD, &req[3]);
  MPI_Ialltoallv(out, ones, forward, MPI_INT, swap_v, ones, reversed, MPI_INT, MPI_COMM_WORLD,
                 &req[4]);
  MPI_Ialltoallw(out, ones, bytes, types, swap_w, ones, bytes, types, MPI_COMM_WORLD, &req[5]);
  MPI_Iallreduce(&mine, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &req[6]);
  MPI_Ireduce_scatter(out, &part, ones, MPI_INT, MPI_MAX, MPI_COMM_WORLD, &req[7]);
  MPI_Ireduce_scatter_block(out, &block, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD, &req[8]);
  MPI_Iscan(&mine, &upto, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &req[9]);
  MPI_Iexscan(&mine, &before, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &req[10]);
  MPI_Waitall(11, req, status);

  for (int i = 0; i < P; i++) {
    check(all[i] == i + 1 && all_v[i] == P - i);
    check(swap[i] == 10 * i + rank && swap_v[P - 1 - i] == swap[i] && swap_w[i] == swap[i]);
  }
  check(sum == P * (P + 1) / 2 && part == 10 * (P - 1) + rank && block == rank);
  check(upto == mine * (mine + 1) / 2 && (rank == 0 || before == upto - mine));

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
