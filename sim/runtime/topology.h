/* A communicator's virtual topology, as one rank sees it. Immutable, and shared by duplicates. */
#pragma once

#include <glib.h>

typedef enum {
  TOPOLOGY_CARTESIAN,
  TOPOLOGY_GRAPH,
  TOPOLOGY_DIST_GRAPH,
} TopologyKind;

typedef struct {
  int count;
  int *ranks;   /* in the communicator; MPI_PROC_NULL beyond the edge of a grid */
  int *weights; /* only in a weighted distributed graph */
} Neighbours;

/* Row-major: the last dimension varies fastest. */
typedef struct {
  int dimensions;
  int *sides;
  int *periodic;
} Grid;

/* As MPI_Graph_create takes it. */
typedef struct {
  int nodes;
  int *index;
  int *edges;
} Graph;

typedef struct {
  TopologyKind kind;
  /* In the order of a neighbourhood collective's blocks. In a grid, 2d is one step down dimension d
   * and 2d + 1 one step up; what is sent from block b lands in the neighbour's block b ^ 1. */
  Neighbours in, out;
  Grid grid;         /* TOPOLOGY_CARTESIAN */
  Graph graph;       /* TOPOLOGY_GRAPH */
  gboolean weighted; /* TOPOLOGY_DIST_GRAPH */
} Topology;

/* Each copies its arrays. */
Topology *topology_new_cartesian(int rank, int dimensions, const int *sides, const int *periodic);
Topology *topology_new_graph(int rank, int nodes, const int *index, const int *edges);
Topology *topology_new_dist_graph(const Neighbours *in, const Neighbours *out, gboolean weighted);

Topology *topology_ref(Topology *topology);
void topology_unref(Topology *topology);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Topology, topology_unref)

/* Stops growing once it is past the range of an int. */
gint64 grid_node_count(const Grid *grid);
void grid_coordinates(const Grid *grid, int rank, int *coordinates);
/* Wraps round periodic dimensions; MPI_PROC_NULL beyond the edge of another. */
int grid_rank(const Grid *grid, const int *coordinates);
int grid_shift(const Grid *grid, int rank, int dimension, gint64 steps);

/* Factors `nodes` into sides that are as near to each other as they can be, largest first. */
void grid_balance(int nodes, int dimensions, int *sides);

/* Points into the graph. */
Neighbours graph_neighbours(const Graph *graph, int node);
int graph_edge_count(const Graph *graph);
