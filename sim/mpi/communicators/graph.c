/* The calls on graph topologies, in which every rank knows the whole graph. */
#include "sim/mpi/communicators/construction.h"
#include "sim/mpi/communicators/topology_arguments.h"

static int
arg_graph(Call *call, const Comm *comm, int nnodes, const int *index, const int *edges,
          Graph *graph)
{
  PROPAGATE(REQUIRE(nnodes >= 0 && nnodes <= comm->size, MPI_ERR_ARG,
                    "the graph has %d nodes, but %s has %d ranks", nnodes, comm_label(comm),
                    comm->size));
  PROPAGATE(arg_array(call, index, nnodes, "index"));

  int edge_count = 0;
  for (int node = 0; node < nnodes; node++) {
    PROPAGATE(REQUIRE(index[node] >= edge_count, MPI_ERR_ARG,
                      "index[%d] is %d, but it counts the edges so far, at least %d", node,
                      index[node], edge_count));
    edge_count = index[node];
  }
  PROPAGATE(arg_array(call, edges, edge_count, "edges"));
  for (int i = 0; i < edge_count; i++)
    PROPAGATE(REQUIRE(edges[i] >= 0 && edges[i] < nnodes, MPI_ERR_ARG,
                      "edges[%d] is %d, but the graph has %d nodes", i, edges[i], nnodes));
  *graph = (Graph){nnodes, (int *) index, (int *) edges};
  return MPI_SUCCESS;
}

int
PMPI_Graph_create(MPI_Comm comm_old, int nnodes, const int *index, const int *edges,
                  G_GNUC_UNUSED int reorder, MPI_Comm *comm_graph)
{
  BEGIN_CALL();
  Construction job;
  Graph graph;
  TRY(construction_prepare(call, arg_intracomm, comm_old, comm_graph, &job));
  TRY(arg_graph(call, job.parent, nnodes, index, edges, &graph));

  construction_announce(&job);
  Request *setup = comm_setup_graph(job.parent, &graph, &job.made);
  return call_result(call, construction_conclude(&job, setup));
}
MPI_ALIAS(Graph_create);

int
PMPI_Graph_map(MPI_Comm handle, int nnodes, const int *index, const int *edges, int *newrank)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  Graph graph;
  TRY(arg_intracomm(call, handle, &comm));
  TRY(arg_graph(call, comm, nnodes, index, edges, &graph));
  TRY(arg_pointer(call, newrank, "newrank"));
  *newrank = comm->rank < nnodes ? comm->rank : MPI_UNDEFINED;
  return MPI_SUCCESS;
}
MPI_ALIAS(Graph_map);

static int
arg_graph_of(Call *call, MPI_Comm handle, const Graph **graph)
{
  Comm *comm;
  PROPAGATE(arg_topology(call, handle, TOPOLOGY_GRAPH, &comm));
  *graph = &comm->topology->graph;
  return MPI_SUCCESS;
}

int
PMPI_Graphdims_get(MPI_Comm comm, int *nnodes, int *nedges)
{
  BEGIN_LOCAL_CALL();
  const Graph *graph;
  TRY(arg_graph_of(call, comm, &graph));
  TRY(arg_pointer(call, nnodes, "nnodes"));
  TRY(arg_pointer(call, nedges, "nedges"));
  *nnodes = graph->nodes;
  *nedges = graph_edge_count(graph);
  return MPI_SUCCESS;
}
MPI_ALIAS(Graphdims_get);

int
PMPI_Graph_get(MPI_Comm comm, int maxindex, int maxedges, int *index, int *edges)
{
  BEGIN_LOCAL_CALL();
  const Graph *graph;
  TRY(arg_graph_of(call, comm, &graph));
  TRY(ints_out(call, graph->index, graph->nodes, index, maxindex, "index"));
  TRY(ints_out(call, graph->edges, graph_edge_count(graph), edges, maxedges, "edges"));
  return MPI_SUCCESS;
}
MPI_ALIAS(Graph_get);

static int
arg_node(Call *call, MPI_Comm comm, int rank, Neighbours *neighbours)
{
  const Graph *graph;
  PROPAGATE(arg_graph_of(call, comm, &graph));
  PROPAGATE(arg_rank(call, rank, graph->nodes, "rank"));
  *neighbours = graph_neighbours(graph, rank);
  return MPI_SUCCESS;
}

int
PMPI_Graph_neighbors_count(MPI_Comm comm, int rank, int *nneighbors)
{
  BEGIN_LOCAL_CALL();
  Neighbours list;
  TRY(arg_node(call, comm, rank, &list));
  TRY(arg_pointer(call, nneighbors, "nneighbors"));
  *nneighbors = list.count;
  return MPI_SUCCESS;
}
MPI_ALIAS(Graph_neighbors_count);

int
PMPI_Graph_neighbors(MPI_Comm comm, int rank, int maxneighbors, int *neighbors)
{
  BEGIN_LOCAL_CALL();
  Neighbours list;
  TRY(arg_node(call, comm, rank, &list));
  TRY(ints_out(call, list.ranks, list.count, neighbors, maxneighbors, "neighbors"));
  return MPI_SUCCESS;
}
MPI_ALIAS(Graph_neighbors);
