/* The calls on Cartesian topologies. */
#include "sim/mpi/communicators/construction.h"
#include "sim/mpi/communicators/topology_arguments.h"

static int
arg_dimensions(Call *call, int ndims, const int *dims, int least_side)
{
  PROPAGATE(REQUIRE(ndims >= 0, MPI_ERR_DIMS, "the number of dimensions is %d", ndims));
  PROPAGATE(arg_array(call, dims, ndims, "dims"));
  for (int d = 0; d < ndims; d++)
    PROPAGATE(REQUIRE(dims[d] >= least_side, MPI_ERR_DIMS, "dims[%d] is %d", d, dims[d]));
  return MPI_SUCCESS;
}

static int
arg_grid(Call *call, const Comm *comm, int ndims, const int *dims, const int *periods, Grid *grid)
{
  PROPAGATE(arg_dimensions(call, ndims, dims, 1));
  PROPAGATE(arg_array(call, periods, ndims, "periods"));
  *grid = (Grid){ndims, (int *) dims, (int *) periods};
  return REQUIRE(grid_node_count(grid) <= comm->size, MPI_ERR_ARG,
                 "the grid has more points than the %d ranks of %s", comm->size, comm_label(comm));
}

static int
arg_coordinates_out(Call *call, const Grid *grid, int maxdims, const int *coords)
{
  PROPAGATE(REQUIRE(maxdims >= grid->dimensions, MPI_ERR_ARG,
                    "maxdims is %d, but the grid has %d dimensions", maxdims, grid->dimensions));
  return arg_array(call, coords, grid->dimensions, "coords");
}

int
PMPI_Dims_create(int nnodes, int ndims, int *dims)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_dimensions(call, ndims, dims, 0));
  TRY(REQUIRE(nnodes > 0, MPI_ERR_DIMS, "the number of nodes is %d", nnodes));

  int rest = nnodes;
  int open = 0;
  for (int d = 0; d < ndims; d++) {
    const int side = MAX(dims[d], 1);
    TRY(REQUIRE(rest % side == 0, MPI_ERR_DIMS, "the given sides do not divide %d nodes", nnodes));
    rest /= side;
    open += dims[d] == 0;
  }
  TRY(REQUIRE(open > 0 || rest == 1, MPI_ERR_DIMS, "the given sides do not multiply to %d",
              nnodes));

  g_autofree int *sides = g_new(int, open);
  grid_balance(rest, open, sides);
  for (int d = 0, next = 0; d < ndims; d++)
    if (dims[d] == 0)
      dims[d] = sides[next++];
  return MPI_SUCCESS;
}
MPI_ALIAS(Dims_create);

int
PMPI_Cart_create(MPI_Comm comm_old, int ndims, const int *dims, const int *periods,
                 G_GNUC_UNUSED int reorder, MPI_Comm *comm_cart)
{
  BEGIN_CALL();
  Construction job;
  Grid grid;
  TRY(construction_prepare(call, arg_intracomm, comm_old, comm_cart, &job));
  TRY(arg_grid(call, job.parent, ndims, dims, periods, &grid));

  construction_announce(&job);
  Request *setup = comm_setup_cartesian(job.parent, &grid, &job.made);
  return call_result(call, construction_conclude(&job, setup));
}
MPI_ALIAS(Cart_create);

static int
arg_cartesian(Call *call, MPI_Comm handle, Comm **comm)
{
  return arg_topology(call, handle, TOPOLOGY_CARTESIAN, comm);
}

int
PMPI_Cart_sub(MPI_Comm comm, const int *remain_dims, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  Construction job;
  TRY(construction_prepare(call, arg_cartesian, comm, newcomm, &job));
  TRY(arg_array(call, remain_dims, job.parent->topology->grid.dimensions, "remain_dims"));

  construction_announce(&job);
  Request *setup = comm_setup_subgrid(job.parent, remain_dims, &job.made);
  return call_result(call, construction_conclude(&job, setup));
}
MPI_ALIAS(Cart_sub);

int
PMPI_Cart_map(MPI_Comm handle, int ndims, const int *dims, const int *periods, int *newrank)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  Grid grid;
  TRY(arg_intracomm(call, handle, &comm));
  TRY(arg_grid(call, comm, ndims, dims, periods, &grid));
  TRY(arg_pointer(call, newrank, "newrank"));
  *newrank = comm->rank < grid_node_count(&grid) ? comm->rank : MPI_UNDEFINED;
  return MPI_SUCCESS;
}
MPI_ALIAS(Cart_map);

int
PMPI_Cartdim_get(MPI_Comm handle, int *ndims)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_cartesian(call, handle, &comm));
  TRY(arg_pointer(call, ndims, "ndims"));
  *ndims = comm->topology->grid.dimensions;
  return MPI_SUCCESS;
}
MPI_ALIAS(Cartdim_get);

int
PMPI_Cart_get(MPI_Comm handle, int maxdims, int *dims, int *periods, int *coords)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_cartesian(call, handle, &comm));

  const Grid *grid = &comm->topology->grid;
  TRY(arg_coordinates_out(call, grid, maxdims, coords));
  TRY(ints_out(call, grid->sides, grid->dimensions, dims, maxdims, "dims"));
  TRY(ints_out(call, grid->periodic, grid->dimensions, periods, maxdims, "periods"));
  grid_coordinates(grid, comm->rank, coords);
  return MPI_SUCCESS;
}
MPI_ALIAS(Cart_get);

int
PMPI_Cart_coords(MPI_Comm handle, int rank, int maxdims, int *coords)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_cartesian(call, handle, &comm));
  TRY(arg_rank(call, rank, comm->size, "rank"));
  TRY(arg_coordinates_out(call, &comm->topology->grid, maxdims, coords));
  grid_coordinates(&comm->topology->grid, rank, coords);
  return MPI_SUCCESS;
}
MPI_ALIAS(Cart_coords);

int
PMPI_Cart_rank(MPI_Comm handle, const int *coords, int *rank)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_cartesian(call, handle, &comm));
  TRY(arg_array(call, coords, comm->topology->grid.dimensions, "coords"));
  TRY(arg_pointer(call, rank, "rank"));

  const int found = grid_rank(&comm->topology->grid, coords);
  TRY(REQUIRE(found != MPI_PROC_NULL, MPI_ERR_ARG,
              "a coordinate lies outside a dimension that is not periodic"));
  *rank = found;
  return MPI_SUCCESS;
}
MPI_ALIAS(Cart_rank);

int
PMPI_Cart_shift(MPI_Comm handle, int direction, int disp, int *rank_source, int *rank_dest)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_cartesian(call, handle, &comm));
  TRY(arg_pointer(call, rank_source, "rank_source"));
  TRY(arg_pointer(call, rank_dest, "rank_dest"));

  const Grid *grid = &comm->topology->grid;
  TRY(REQUIRE(direction >= 0 && direction < grid->dimensions, MPI_ERR_DIMS,
              "the direction is %d, but the grid has %d dimensions", direction, grid->dimensions));
  *rank_source = grid_shift(grid, comm->rank, direction, -(gint64) disp);
  *rank_dest = grid_shift(grid, comm->rank, direction, disp);
  return MPI_SUCCESS;
}
MPI_ALIAS(Cart_shift);
