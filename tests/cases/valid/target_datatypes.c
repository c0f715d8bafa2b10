/* ranks: 2; expect: ok */
/* Vector, indexed, struct and subarray target types fill interleaved cells of a 4x4
 * grid in one epoch. They share no byte, so they do not conflict. */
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

  int peer = 1 - rank, grid[16] = {0}, src[4] = {1, 2, 3, 4};
  const int want[16] = {1, 1, 2, 3, 2, 1, 2, 1, 3, 3, 4, 0, 4, 0, 2, 3};
  int lengths[2] = {2, 1}, starts[2] = {1, 3};
  int field_lengths[2] = {1, 2};
  MPI_Aint field_offsets[2] = {7 * sizeof(int), 14 * sizeof(int)};
  MPI_Datatype field_types[2] = {MPI_INT, MPI_INT}, type[4];
  int whole[2] = {4, 4}, part[2] = {2, 2}, corner[2] = {1, 1}, items[4] = {4, 3, 3, 4};
  MPI_Type_vector(4, 1, 4, MPI_INT, &type[0]);
  MPI_Type_indexed(2, lengths, starts, MPI_INT, &type[1]);
  MPI_Type_create_struct(2, field_lengths, field_offsets, field_types, &type[2]);
  MPI_Type_create_subarray(2, whole, part, corner, MPI_ORDER_C, MPI_INT, &type[3]);
  MPI_Win win;
  MPI_Win_create(grid, sizeof grid, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  for (int t = 0; t < 4; t++) {
    MPI_Type_commit(&type[t]);
    MPI_Put(src, items[t], MPI_INT, peer, 0, 1, type[t], win);
    MPI_Type_free(&type[t]);
  }
  MPI_Win_fence(0, win);

  for (int i = 0; i < 16; i++)
    check(grid[i] == want[i]);
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
