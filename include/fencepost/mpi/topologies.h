/* Part of mpi.h: process topologies. */

/* Any topology */
FENCEPOST_MPI(int, Topo_test, (MPI_Comm comm, int *status));

/* Cartesian */
FENCEPOST_MPI(int, Dims_create, (int nnodes, int ndims, int *dims));
FENCEPOST_MPI(int, Cart_create,
              (MPI_Comm comm_old, int ndims, const int *dims, const int *periods, int reorder,
               MPI_Comm *comm_cart));
FENCEPOST_MPI(int, Cart_sub, (MPI_Comm comm, const int *remain_dims, MPI_Comm *newcomm));
FENCEPOST_MPI(int, Cart_map,
              (MPI_Comm comm, int ndims, const int *dims, const int *periods, int *newrank));
FENCEPOST_MPI(int, Cartdim_get, (MPI_Comm comm, int *ndims));
FENCEPOST_MPI(int, Cart_get, (MPI_Comm comm, int maxdims, int *dims, int *periods, int *coords));
FENCEPOST_MPI(int, Cart_coords, (MPI_Comm comm, int rank, int maxdims, int *coords));
FENCEPOST_MPI(int, Cart_rank, (MPI_Comm comm, const int *coords, int *rank));
FENCEPOST_MPI(int, Cart_shift,
              (MPI_Comm comm, int direction, int disp, int *rank_source, int *rank_dest));

/* Graphs */
FENCEPOST_MPI(int, Graph_create,
              (MPI_Comm comm_old, int nnodes, const int *index, const int *edges, int reorder,
               MPI_Comm *comm_graph));
FENCEPOST_MPI(int, Graph_map,
              (MPI_Comm comm, int nnodes, const int *index, const int *edges, int *newrank));
FENCEPOST_MPI(int, Graphdims_get, (MPI_Comm comm, int *nnodes, int *nedges));
FENCEPOST_MPI(int, Graph_get, (MPI_Comm comm, int maxindex, int maxedges, int *index, int *edges));
FENCEPOST_MPI(int, Graph_neighbors_count, (MPI_Comm comm, int rank, int *nneighbors));
FENCEPOST_MPI(int, Graph_neighbors, (MPI_Comm comm, int rank, int maxneighbors, int *neighbors));

/* Distributed graphs */
FENCEPOST_MPI(int, Dist_graph_create_adjacent,
              (MPI_Comm comm_old, int indegree, const int *sources, const int *sourceweights,
               int outdegree, const int *destinations, const int *destweights, MPI_Info info,
               int reorder, MPI_Comm *comm_dist_graph));
FENCEPOST_MPI(int, Dist_graph_create,
              (MPI_Comm comm_old, int n, const int *sources, const int *degrees,
               const int *destinations, const int *weights, MPI_Info info, int reorder,
               MPI_Comm *comm_dist_graph));
FENCEPOST_MPI(int, Dist_graph_neighbors_count,
              (MPI_Comm comm, int *indegree, int *outdegree, int *weighted));
FENCEPOST_MPI(int, Dist_graph_neighbors,
              (MPI_Comm comm, int maxindegree, int *sources, int *sourceweights, int maxoutdegree,
               int *destinations, int *destweights));
