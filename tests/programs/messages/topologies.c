/* Cartesian, graph and distributed graph topologies. On 7 ranks. */
#include "expect.h"

static void
dims_keeps_the_given_sides(void)
{
  int dims[] = {0, 3, 0};

  MPI_Dims_create(36, 3, dims);
  EXPECT(dims[0] == 4 && dims[1] == 3 && dims[2] == 3);
}

static void
a_grid_shifts_and_slices(void)
{
  MPI_Comm grid, column;
  int source, destination, side, periodic, coordinate, sum;

  MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){2, 3}, (int[]){0, 1}, 0, &grid);
  EXPECT((grid == MPI_COMM_NULL) == (rank == 6));
  if (rank == 6)
    return;
  MPI_Cart_shift(grid, 0, 1, &source, &destination);
  EXPECT(source == (rank < 3 ? MPI_PROC_NULL : rank - 3));
  MPI_Cart_shift(grid, 1, -4, &source, &destination);
  EXPECT(destination == rank / 3 * 3 + (rank + 2) % 3);

  MPI_Cart_sub(grid, (int[]){1, 0}, &column);
  MPI_Cart_get(column, 1, &side, &periodic, &coordinate);
  EXPECT(side == 2 && !periodic && coordinate == rank / 3);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, column);
  EXPECT(sum == 2 * (rank % 3) + 3);
  MPI_Comm_free(&column);
  MPI_Comm_free(&grid);
}

static void
a_duplicate_keeps_its_graph(void)
{
  MPI_Comm graph, copy;
  int kind, nodes, edges, neighbours[2];

  MPI_Graph_create(MPI_COMM_WORLD, 3, (int[]){1, 3, 4}, (int[]){1, 2, 0, 1}, 0, &graph);
  EXPECT((graph == MPI_COMM_NULL) == (rank >= 3));
  if (rank >= 3)
    return;
  MPI_Comm_dup(graph, &copy);
  MPI_Comm_free(&graph);
  MPI_Topo_test(copy, &kind);
  MPI_Graphdims_get(copy, &nodes, &edges);
  MPI_Graph_neighbors(copy, 1, 2, neighbours);
  EXPECT(kind == MPI_GRAPH && nodes == 3 && edges == 4 && neighbours[0] == 2 && neighbours[1] == 0);
  MPI_Comm_free(&copy);
}

/* The edge from each rank to the next weighs that rank. Frees the communicator. */
static void
expect_ring(MPI_Comm ring)
{
  const int left = (rank + size - 1) % size;
  int in, out, weighted, source, source_weight, destination, destination_weight, heard;

  MPI_Dist_graph_neighbors_count(ring, &in, &out, &weighted);
  EXPECT(in == 1 && out == 1 && weighted);
  MPI_Dist_graph_neighbors(ring, 1, &source, &source_weight, 1, &destination, &destination_weight);
  EXPECT(source == left && source_weight == left);
  EXPECT(destination == (rank + 1) % size && destination_weight == rank);
  MPI_Neighbor_allgather(&rank, 1, MPI_INT, &heard, 1, MPI_INT, ring);
  EXPECT(heard == left);
  MPI_Comm_free(&ring);
}

static void
both_constructors_make_the_same_ring(void)
{
  const int left = (rank + size - 1) % size;
  const int right = (rank + 1) % size;
  const int far = (rank + 3) % size;
  MPI_Comm ring;

  MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, &left, &left, 1, &right, &rank, MPI_INFO_NULL,
                                 0, &ring);
  expect_ring(ring);
  MPI_Dist_graph_create(MPI_COMM_WORLD, 1, &far, (int[]){1}, (int[]){(far + 1) % size}, &far,
                        MPI_INFO_NULL, 0, &ring);
  expect_ring(ring);
}

PARTS(dims_keeps_the_given_sides, a_grid_shifts_and_slices, a_duplicate_keeps_its_graph,
      both_constructors_make_the_same_ring)
