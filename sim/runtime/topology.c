#include "sim/runtime/topology.h"

#include <mpi.h>

static int *
copy_ints(const int *values, int count)
{
  return g_memdup2(values, count * sizeof *values);
}

static Neighbours
copy_neighbours(const Neighbours *list, gboolean weighted)
{
  return (Neighbours){.count = list->count,
                      .ranks = copy_ints(list->ranks, list->count),
                      .weights = weighted ? copy_ints(list->weights, list->count) : NULL};
}

static Topology *
topology_new(TopologyKind kind)
{
  Topology *topology = g_rc_box_new0(Topology);

  topology->kind = kind;
  return topology;
}

Topology *
topology_new_cartesian(int rank, int dimensions, const int *sides, const int *periodic)
{
  Topology *topology = topology_new(TOPOLOGY_CARTESIAN);
  Grid *grid = &topology->grid;

  *grid = (Grid){dimensions, copy_ints(sides, dimensions), g_new(int, dimensions)};
  for (int d = 0; d < dimensions; d++)
    grid->periodic[d] = periodic[d] != 0;

  topology->in = (Neighbours){.count = 2 * dimensions, .ranks = g_new(int, 2 * dimensions)};
  for (int block = 0; block < topology->in.count; block++)
    topology->in.ranks[block] = grid_shift(grid, rank, block / 2, block % 2 == 0 ? -1 : 1);
  topology->out = topology->in;
  return topology;
}

Topology *
topology_new_graph(int rank, int nodes, const int *index, const int *edges)
{
  Topology *topology = topology_new(TOPOLOGY_GRAPH);

  topology->graph = (Graph){nodes, copy_ints(index, nodes), copy_ints(edges, index[nodes - 1])};
  const Neighbours own = graph_neighbours(&topology->graph, rank);
  topology->in = topology->out = copy_neighbours(&own, FALSE);
  return topology;
}

Topology *
topology_new_dist_graph(const Neighbours *in, const Neighbours *out, gboolean weighted)
{
  Topology *topology = topology_new(TOPOLOGY_DIST_GRAPH);

  topology->in = copy_neighbours(in, weighted);
  topology->out = copy_neighbours(out, weighted);
  topology->weighted = weighted;
  return topology;
}

Topology *
topology_ref(Topology *topology)
{
  return g_rc_box_acquire(topology);
}

static void
topology_clear(gpointer data)
{
  Topology *topology = data;

  if (topology->kind == TOPOLOGY_DIST_GRAPH) { /* the others have one list for both directions */
    g_free(topology->out.ranks);
    g_free(topology->out.weights);
  }
  g_free(topology->in.ranks);
  g_free(topology->in.weights);
  g_free(topology->grid.sides);
  g_free(topology->grid.periodic);
  g_free(topology->graph.index);
  g_free(topology->graph.edges);
}

void
topology_unref(Topology *topology)
{
  g_rc_box_release_full(topology, topology_clear);
}

gint64
grid_node_count(const Grid *grid)
{
  gint64 count = 1;

  for (int d = 0; d < grid->dimensions && count <= G_MAXINT; d++)
    count *= grid->sides[d];
  return count;
}

void
grid_coordinates(const Grid *grid, int rank, int *coordinates)
{
  for (int d = grid->dimensions - 1; d >= 0; d--) {
    coordinates[d] = rank % grid->sides[d];
    rank /= grid->sides[d];
  }
}

/* The coordinate within the grid, or -1. */
static int
wrap(const Grid *grid, int dimension, gint64 coordinate)
{
  const int side = grid->sides[dimension];

  if (grid->periodic[dimension])
    return (int) ((coordinate % side + side) % side);
  return coordinate >= 0 && coordinate < side ? (int) coordinate : -1;
}

int
grid_rank(const Grid *grid, const int *coordinates)
{
  int rank = 0;

  for (int d = 0; d < grid->dimensions; d++) {
    const int coordinate = wrap(grid, d, coordinates[d]);
    if (coordinate < 0)
      return MPI_PROC_NULL;
    rank = rank * grid->sides[d] + coordinate;
  }
  return rank;
}

int
grid_shift(const Grid *grid, int rank, int dimension, gint64 steps)
{
  int stride = 1;

  for (int d = dimension + 1; d < grid->dimensions; d++)
    stride *= grid->sides[d];

  const int from = rank / stride % grid->sides[dimension];
  const int to = wrap(grid, dimension, from + steps);
  return to < 0 ? MPI_PROC_NULL : rank + (to - from) * stride;
}

Neighbours
graph_neighbours(const Graph *graph, int node)
{
  const int start = node > 0 ? graph->index[node - 1] : 0;
  const int count = graph->index[node] - start;

  return (Neighbours){.count = count, .ranks = count > 0 ? graph->edges + start : NULL};
}

int
graph_edge_count(const Graph *graph)
{
  return graph->index[graph->nodes - 1];
}
