/* The calls on distributed graph topologies, in which a rank knows only its own edges. */
#include "sim/mpi/communicators/construction.h"
#include "sim/mpi/communicators/topology_arguments.h"

static int
arg_ranks(Call *call, const Comm *comm, gint64 count, const int *ranks, const char *what)
{
  PROPAGATE(REQUIRE(count >= 0, MPI_ERR_ARG, "the number of %s is %" G_GINT64_FORMAT, what, count));
  PROPAGATE(arg_array(call, ranks, count, what));
  for (gint64 i = 0; i < count; i++)
    PROPAGATE(arg_rank(call, ranks[i], comm->size, "end of an edge"));
  return MPI_SUCCESS;
}

static int
arg_weights(Call *call, gint64 count, const int *weights)
{
  if (count == 0 || weights == MPI_UNWEIGHTED)
    return MPI_SUCCESS;
  PROPAGATE(REQUIRE(weights != NULL && weights != MPI_WEIGHTS_EMPTY, MPI_ERR_ARG,
                    "there are edges, but neither weights nor MPI_UNWEIGHTED"));
  for (gint64 i = 0; i < count; i++)
    PROPAGATE(REQUIRE(weights[i] >= 0, MPI_ERR_ARG, "a weight is %d", weights[i]));
  return MPI_SUCCESS;
}

static int
arg_neighbours(Call *call, const Comm *comm, const Neighbours *list, gboolean weighted,
               const char *what)
{
  PROPAGATE(arg_ranks(call, comm, list->count, list->ranks, what));
  PROPAGATE(REQUIRE(!weighted || list->count == 0 || list->weights != MPI_UNWEIGHTED, MPI_ERR_ARG,
                    "only the %s are MPI_UNWEIGHTED, but both lists must be, or neither", what));
  return arg_weights(call, list->count, list->weights);
}

int
PMPI_Dist_graph_create_adjacent(MPI_Comm comm_old, int indegree, const int *sources,
                                const int *sourceweights, int outdegree, const int *destinations,
                                const int *destweights, MPI_Info info, G_GNUC_UNUSED int reorder,
                                MPI_Comm *comm_dist_graph)
{
  BEGIN_CALL();
  Construction job;
  const Info *hints;
  const Neighbours in = {indegree, (int *) sources, (int *) sourceweights};
  const Neighbours out = {outdegree, (int *) destinations, (int *) destweights};
  const gboolean weighted = sourceweights != MPI_UNWEIGHTED || destweights != MPI_UNWEIGHTED;
  TRY(construction_prepare(call, arg_intracomm, comm_old, comm_dist_graph, &job));
  TRY(arg_neighbours(call, job.parent, &in, weighted, "sources"));
  TRY(arg_neighbours(call, job.parent, &out, weighted, "destinations"));
  TRY(arg_info(call, info, &hints));

  construction_announce(&job);
  Request *setup = comm_setup_adjacent_graph(job.parent, &in, &out, weighted, &job.made);
  return call_result(call, construction_conclude(&job, setup));
}
MPI_ALIAS(Dist_graph_create_adjacent);

static int
arg_degrees(Call *call, int n, const int *degrees, gint64 *total)
{
  PROPAGATE(arg_array(call, degrees, n, "degrees"));
  *total = 0;
  for (int i = 0; i < n; i++) {
    PROPAGATE(REQUIRE(degrees[i] >= 0, MPI_ERR_ARG, "degrees[%d] is %d", i, degrees[i]));
    *total += degrees[i];
  }
  return MPI_SUCCESS;
}

int
PMPI_Dist_graph_create(MPI_Comm comm_old, int n, const int *sources, const int *degrees,
                       const int *destinations, const int *weights, MPI_Info info,
                       G_GNUC_UNUSED int reorder, MPI_Comm *comm_dist_graph)
{
  BEGIN_CALL();
  Construction job;
  const Info *hints;
  gint64 count;
  TRY(construction_prepare(call, arg_intracomm, comm_old, comm_dist_graph, &job));
  TRY(arg_ranks(call, job.parent, n, sources, "sources"));
  TRY(arg_degrees(call, n, degrees, &count));
  TRY(arg_ranks(call, job.parent, count, destinations, "destinations"));
  TRY(arg_weights(call, count, weights));
  TRY(arg_info(call, info, &hints));

  const gboolean weighted = weights != MPI_UNWEIGHTED;
  g_autofree Edge *edges = g_new(Edge, count);
  gsize next = 0;
  for (int i = 0; i < n; i++)
    for (int k = 0; k < degrees[i]; k++, next++)
      edges[next] = (Edge){sources[i], destinations[next], weighted ? weights[next] : 0};

  construction_announce(&job);
  Request *setup = comm_setup_dist_graph(job.parent, edges, count, weighted, &job.made);
  return call_result(call, construction_conclude(&job, setup));
}
MPI_ALIAS(Dist_graph_create);

int
PMPI_Dist_graph_neighbors_count(MPI_Comm handle, int *indegree, int *outdegree, int *weighted)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_topology(call, handle, TOPOLOGY_DIST_GRAPH, &comm));
  TRY(arg_pointer(call, indegree, "indegree"));
  TRY(arg_pointer(call, outdegree, "outdegree"));
  TRY(arg_pointer(call, weighted, "weighted"));
  *indegree = comm->topology->in.count;
  *outdegree = comm->topology->out.count;
  *weighted = comm->topology->weighted;
  return MPI_SUCCESS;
}
MPI_ALIAS(Dist_graph_neighbors_count);

static int
neighbours_out(Call *call, const Neighbours *list, int room, int *ranks, int *weights,
               const char *what)
{
  PROPAGATE(ints_out(call, list->ranks, list->count, ranks, room, what));
  if (list->weights == NULL || weights == MPI_UNWEIGHTED)
    return MPI_SUCCESS;
  return ints_out(call, list->weights, list->count, weights != MPI_WEIGHTS_EMPTY ? weights : NULL,
                  room, "weights");
}

int
PMPI_Dist_graph_neighbors(MPI_Comm handle, int maxindegree, int *sources, int *sourceweights,
                          int maxoutdegree, int *destinations, int *destweights)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_topology(call, handle, TOPOLOGY_DIST_GRAPH, &comm));

  const Topology *topology = comm->topology;
  TRY(neighbours_out(call, &topology->in, maxindegree, sources, sourceweights, "sources"));
  TRY(neighbours_out(call, &topology->out, maxoutdegree, destinations, destweights,
                     "destinations"));
  return MPI_SUCCESS;
}
MPI_ALIAS(Dist_graph_neighbors);
