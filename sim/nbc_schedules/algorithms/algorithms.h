/* The shipped algorithms: a folder per collective, and a file per algorithm. */
#pragma once

#include "fencepost/schedule.h"

#define ALGORITHM(row) extern const CollAlgorithm row;
#include "sim/nbc_schedules/algorithms/algorithms.def"

/* Forms that a library has of those, under the same names. Only `auto` runs them. */
extern const CollAlgorithm barrier_hierarchical_mpich;
extern const CollAlgorithm bcast_binary_tree_openmpi, reduce_binary_tree_openmpi;
extern const CollAlgorithm bcast_hierarchical_mpich, bcast_hierarchical_host_first;
extern const CollAlgorithm bcast_scatter_doubling_allgather_mpich,
    bcast_scatter_ring_allgather_mpich;
extern const CollAlgorithm bcast_scatter_doubling_allgather_openmpi,
    bcast_scatter_ring_allgather_openmpi;
extern const CollAlgorithm gather_linear_mpich, scatter_linear_mpich;
extern const CollAlgorithm allgatherv_ring_mpich;
extern const CollAlgorithm alltoall_pairwise_openmpi, alltoallv_linear_by_rank_openmpi;
extern const CollAlgorithm reduce_rabenseifner_mpich, reduce_scatter_recursive_halving_sparing;
extern const CollAlgorithm reduce_hierarchical_mpich, reduce_hierarchical_by_rank_0;
extern const CollAlgorithm reduce_rabenseifner_openmpi, allreduce_rabenseifner_openmpi;
extern const CollAlgorithm reduce_scatter_recursive_doubling_unfolded;
extern const CollAlgorithm scan_hierarchical_mpich;
