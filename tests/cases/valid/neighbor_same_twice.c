/* ranks: 4; expect: ok */
/* On a periodic 2x2 grid both neighbours in a dimension are the same rank. A block
 * sent downwards must still arrive as the block from above. */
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

  int dims[2] = {2, 2}, periodic[2] = {1, 1}, neighbor[4], out[4], in[4], who[4];
  MPI_Comm grid;
  MPI_Request req[2];
  MPI_Status status[2];
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periodic, 0, &grid);
  MPI_Cart_shift(grid, 0, 1, &neighbor[0], &neighbor[1]);
  MPI_Cart_shift(grid, 1, 1, &neighbor[2], &neighbor[3]);
  for (int side = 0; side < 4; side++)
    out[side] = 10 * rank + side;

  MPI_Ineighbor_allgather(&rank, 1, MPI_INT, who, 1, MPI_INT, grid, &req[0]);
  MPI_Ineighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, grid, &req[1]);
  MPI_Waitall(2, req, status);

  for (int side = 0; side < 4; side++) {
    int opposite = side ^ 1;
    check(who[side] == neighbor[side] && in[side] == 10 * neighbor[side] + opposite);
  }
  MPI_Comm_free(&grid);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
