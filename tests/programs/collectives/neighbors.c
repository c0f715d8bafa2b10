/* Neighbourhood collectives on grids with edges, with periodic sides of 1 and 2, and on a graph in
 * which some ranks only send and one only receives. */
#include "frame.h"

enum {
  DEGREE = 4,
  UNTOUCHED = -1
};

/* Each block is one integer; the receiver leaves a hole after it. */
static void
on_grid(MPI_Comm grid, int rank, char form, MPI_Datatype spaced)
{
  const int ones[DEGREE] = {1, 1, 1, 1}, places[DEGREE] = {0, 1, 2, 3};
  const MPI_Aint out_bytes[DEGREE] = {0, 4, 8, 12}, in_bytes[DEGREE] = {0, 8, 16, 24};
  const MPI_Datatype types[DEGREE] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT};
  int neighbors[DEGREE], out[DEGREE], in[DEGREE][2];
  MPI_Request request;

  MPI_Cart_shift(grid, 0, 1, &neighbors[0], &neighbors[1]);
  MPI_Cart_shift(grid, 1, 1, &neighbors[2], &neighbors[3]);
  for (int i = 0; i < DEGREE; i++) {
    out[i] = rank * DEGREE + i;
    in[i][0] = in[i][1] = UNTOUCHED;
  }
  if (form == 'g')
    MPI_Ineighbor_allgather(out, 1, MPI_INT, in, 1, spaced, grid, &request);
  else if (form == 'G')
    MPI_Ineighbor_allgatherv(out, 1, MPI_INT, in, ones, places, spaced, grid, &request);
  else if (form == 'a')
    MPI_Ineighbor_alltoall(out, 1, MPI_INT, in, 1, spaced, grid, &request);
  else if (form == 'v')
    MPI_Ineighbor_alltoallv(out, ones, places, MPI_INT, in, ones, places, spaced, grid, &request);
  else
    MPI_Ineighbor_alltoallw(out, ones, out_bytes, types, in, ones, in_bytes, types, grid, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  for (int i = 0; i < DEGREE; i++) {
    const int sent = neighbors[i] * DEGREE + (form == 'g' || form == 'G' ? 0 : i ^ 1);
    CHECK(in[i][0] == (neighbors[i] == MPI_PROC_NULL ? UNTOUCHED : sent));
    CHECK(in[i][1] == UNTOUCHED);
  }
}

static void
on_star(int rank, int size)
{
  const int hub = 0, is_hub = rank == hub;
  int spokes[MAX_RANKS], in[MAX_RANKS][2], out[2] = {rank, -rank};
  MPI_Comm star;

  for (int i = 1; i < size; i++)
    spokes[i - 1] = size - i;
  MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, is_hub ? size - 1 : 0, spokes, MPI_UNWEIGHTED,
                                 !is_hub, &hub, MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &star);
  for (int turn = 0; turn < 2; turn++) {
    (turn == 0 ? MPI_Neighbor_allgather : MPI_Neighbor_alltoall)(
        out, is_hub ? 0 : 2, MPI_INT, is_hub ? in : NULL, is_hub ? 2 : 0, MPI_INT, star);
    for (int i = 0; is_hub && i < size - 1; i++) {
      CHECK(in[i][0] == spokes[i] && in[i][1] == -spokes[i]);
      in[i][0] = UNTOUCHED;
    }
  }
  MPI_Comm_free(&star);
}

static void
run(int rank, int size)
{
  MPI_Datatype spaced;

  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced);
  MPI_Type_commit(&spaced);
  for (int width = 1; width <= 2 && size % width == 0; width++) {
    for (int wraps = 0; wraps < 4; wraps++) {
      const int sides[2] = {width, size / width}, periodic[2] = {wraps & 1, wraps >> 1};
      MPI_Comm grid;
      MPI_Cart_create(MPI_COMM_WORLD, 2, sides, periodic, 0, &grid);
      for (const char *form = "gGavw"; *form != '\0'; form++)
        on_grid(grid, rank, *form, spaced);
      MPI_Comm_free(&grid);
    }
  }
  on_star(rank, size);
  MPI_Type_free(&spaced);
}
