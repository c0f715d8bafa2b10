/* Bad arguments return their error class, and leave the communicator usable. Two ranks. */
#include "frame.h"

#define FAILS(class, call) CHECK(class_of(call) == (class))

static int
class_of(int code)
{
  int class;

  MPI_Error_class(code, &class);
  return class;
}

static void
run(int rank, int size)
{
  const int counts[2] = {1, 1}, negative[2] = {1, -1}, places[2] = {0, 1};
  int out[4] = {rank + 1}, in[4];
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Datatype uncommitted;

  CHECK(size == 2);
  MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
  MPI_Type_contiguous(2, MPI_INT, &uncommitted);
  FAILS(MPI_ERR_COMM, MPI_Barrier(MPI_COMM_NULL));
  FAILS(MPI_ERR_ARG, MPI_Ibarrier(world, NULL));
  FAILS(MPI_ERR_ROOT, MPI_Bcast(out, 1, MPI_INT, 2, world));
  FAILS(MPI_ERR_ROOT, MPI_Bcast(out, 1, MPI_INT, MPI_ROOT, world));
  FAILS(MPI_ERR_COUNT, MPI_Bcast(out, -1, MPI_INT, 0, world));
  FAILS(MPI_ERR_TYPE, MPI_Bcast(out, 1, MPI_DATATYPE_NULL, 0, world));
  FAILS(MPI_ERR_TYPE, MPI_Bcast(out, 1, uncommitted, 0, world));
  FAILS(MPI_ERR_BUFFER, MPI_Bcast(NULL, 1, MPI_INT, 0, world));
  FAILS(MPI_ERR_BUFFER, MPI_Bcast(MPI_IN_PLACE, 1, MPI_INT, 0, world));
  FAILS(MPI_ERR_BUFFER, MPI_Allreduce(out, out, 1, MPI_INT, MPI_SUM, world));
  FAILS(MPI_ERR_BUFFER, MPI_Allreduce(out, MPI_IN_PLACE, 1, MPI_INT, MPI_SUM, world));
  FAILS(MPI_ERR_BUFFER, MPI_Allgather(in + rank, 1, MPI_INT, in, 1, MPI_INT, world));
  FAILS(MPI_ERR_BUFFER, MPI_Reduce(MPI_IN_PLACE, in, 1, MPI_INT, MPI_SUM, 1 - rank, world));
  FAILS(MPI_ERR_OP, MPI_Allreduce(out, in, 1, MPI_INT, MPI_OP_NULL, world));
  FAILS(MPI_ERR_OP, MPI_Allreduce(out, in, 1, MPI_INT, MPI_REPLACE, world));
  FAILS(MPI_ERR_OP, MPI_Scan(out, in, 1, MPI_FLOAT, MPI_BAND, world));
  FAILS(MPI_ERR_TRUNCATE, MPI_Allgather(out, 2, MPI_INT, in, 1, MPI_INT, world));
  FAILS(MPI_ERR_COUNT, MPI_Reduce_scatter(out, in, negative, MPI_INT, MPI_SUM, world));
  FAILS(MPI_ERR_ARG, MPI_Alltoallv(out, counts, NULL, MPI_INT, in, counts, places, MPI_INT, world));
  FAILS(MPI_ERR_ARG, MPI_Alltoallw(out, counts, places, NULL, in, counts, places, NULL, world));
  FAILS(MPI_ERR_TOPOLOGY, MPI_Neighbor_allgather(out, 1, MPI_INT, in, 1, MPI_INT, world));
  MPI_Type_free(&uncommitted);

  /* What matters only at the root, or not at rank 0, may be anything elsewhere. */
  FAILS(MPI_SUCCESS,
        rank == 0 ? MPI_Gatherv(out, 1, MPI_INT, in, counts, places, MPI_INT, 0, world)
                  : MPI_Gatherv(out, 1, MPI_INT, NULL, NULL, NULL, MPI_DATATYPE_NULL, 0, world));
  CHECK(rank == 1 || (in[0] == 1 && in[1] == 2));
  FAILS(MPI_SUCCESS, MPI_Exscan(out, rank == 0 ? NULL : in, 1, MPI_INT, MPI_SUM, world));
  CHECK(rank == 0 || in[0] == 1);
}
