#include "sim/mpi/communicators/topology_arguments.h"

static const struct {
  int constant;
  const char *name;
} kinds[] = {
    [TOPOLOGY_CARTESIAN] = {MPI_CART, "Cartesian"},
    [TOPOLOGY_GRAPH] = {MPI_GRAPH, "graph"},
    [TOPOLOGY_DIST_GRAPH] = {MPI_DIST_GRAPH, "distributed graph"},
};

int
arg_topology(Call *call, MPI_Comm handle, TopologyKind kind, Comm **comm)
{
  PROPAGATE(arg_comm(call, handle, comm));

  const Topology *topology = (*comm)->topology;
  return REQUIRE(topology != NULL && topology->kind == kind, MPI_ERR_TOPOLOGY,
                 "%s has no %s topology", comm_label(*comm), kinds[kind].name);
}

int
ints_out(Call *call, const int *values, int count, int *to, int room, const char *what)
{
  PROPAGATE(REQUIRE(room >= 0, MPI_ERR_ARG, "the length of '%s' is %d", what, room));
  PROPAGATE(arg_array(call, to, MIN(count, room), what));
  for (int i = 0; i < MIN(count, room); i++)
    to[i] = values[i];
  return MPI_SUCCESS;
}

int
PMPI_Topo_test(MPI_Comm handle, int *status)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_pointer(call, status, "status"));
  *status = comm->topology != NULL ? kinds[comm->topology->kind].constant : MPI_UNDEFINED;
  return MPI_SUCCESS;
}
MPI_ALIAS(Topo_test);
