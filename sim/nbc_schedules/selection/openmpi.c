#include "sim/nbc_schedules/selection/openmpi.h"

#include "sim/nbc_schedules/algorithms/algorithms.h"

#define NEIGHBORS                                                                                  \
  "neighbor_allgather neighbor_allgatherv neighbor_alltoall neighbor_alltoallv "                   \
  "neighbor_alltoallw ineighbor_allgather ineighbor_allgatherv ineighbor_alltoall "                \
  "ineighbor_alltoallv ineighbor_alltoallw"
#define IALLTOALLS "ialltoall ialltoallv ialltoallw"

#define INTERNAL .offer = OFFER_INTERNAL
#define TWO_RANKS .when = "comm_size<=2", .offer = OFFER_READ
#define FEW_ELEMENTS .when = "count<ranks"
/* Nothing in coll/tuned keeps such an algorithm from an op that is not commutative. */
#define COMMUTATIVE .when = "is_commutative=yes"
#define HALVES .when = "is_commutative=yes count>=pow2"
#define WHOLE .preset.default_segment = SEGMENT_WHOLE
#define SEGMENTED .takes = TAKES_SEGMENT, WHOLE

static const LibraryAlgorithm algorithms[] = {
    {"barrier", "linear", &allreduce_linear, .number = 1},
    {"barrier", "double_ring", &barrier_double_ring, .number = 2},
    {"barrier", "recursive_doubling", &allreduce_recursive_doubling, .number = 3},
    {"barrier", "bruck", &barrier_dissemination, .number = 4},
    {"barrier", "two_proc", &barrier_dissemination, 5, TWO_RANKS},
    {"barrier", "tree", &allreduce_binomial, .number = 6},

    {"bcast", "basic_linear", &bcast_linear, .number = 1},
    {"bcast", "chain", &bcast_k_chain, 2, .takes = TAKES_RADIX | TAKES_SEGMENT, .least_radix = 2},
    {"bcast", "chain", &bcast_chain, WHOLE},
    {"bcast", "pipeline", &bcast_chain, 3, SEGMENTED},
    {"bcast", "split_binary_tree", &bcast_split_binary_tree, 4, SEGMENTED, .preset.in_turn = TRUE},
    {"bcast", "binary_tree", &bcast_binary_tree_openmpi, 5, SEGMENTED},
    {"bcast", "binomial", &bcast_binomial_doubling, 6, SEGMENTED},
    {"bcast", "knomial", &bcast_knomial, 7, SEGMENTED},
    {"bcast", "scatter_allgather", &bcast_linear, 8, FEW_ELEMENTS},
    {"bcast", "scatter_allgather", .runs = &bcast_scatter_doubling_allgather_openmpi},
    {"bcast", "scatter_allgather_ring", &bcast_linear, 9, FEW_ELEMENTS},
    {"bcast", "scatter_allgather_ring", .runs = &bcast_scatter_ring_allgather_openmpi},

    {"gather", "basic_linear", &gather_linear_in_turn, .number = 1},
    {"gather", "binomial", &gather_binomial, .number = 2},
    {"gather", "linear_sync", &gather_linear_sync, 3, SEGMENTED},
    {"scatter", "basic_linear", &scatter_linear_in_turn, .number = 1},
    {"scatter", "binomial", &scatter_binomial, .number = 2},
    {"scatter", "linear_nb", &scatter_linear, .number = 3},

    {"allgather", "linear", &allgather_gather_bcast, .number = 1},
    {"allgatherv", "default", &allgather_gather_bcast, .number = 1},
    {"allgather allgatherv", "bruck", &allgather_bruck, .number = 2},
    {"allgather", "recursive_doubling", &allgather_recursive_doubling, .number = 3},
    {"allgather", "recursive_doubling", .runs = &allgather_bruck},
    {"allgather", "ring", &allgather_ring, .number = 4},
    {"allgather", "neighbor", &allgather_neighbor_exchange, .number = 5},
    {"allgather", "neighbor", .runs = &allgather_ring},
    {"allgather", "two_proc", &allgather_ring, 6, TWO_RANKS},
    {"allgatherv", "ring", &allgather_ring, .number = 3},
    {"allgatherv", "neighbor", &allgather_neighbor_exchange, .number = 4},
    {"allgatherv", "neighbor", .runs = &allgather_ring},
    {"allgatherv", "two_proc", &allgather_ring, 5, TWO_RANKS},

    {"alltoall", "linear", &alltoall_linear, .number = 1},
    {"alltoallv", "basic_linear", &alltoallv_linear_by_rank_openmpi, .number = 1},
    {"alltoall alltoallv", "pairwise", &alltoall_pairwise_openmpi, .number = 2},
    {"alltoall", "modified_bruck", &alltoall_bruck, .number = 3},
    /* Its limit on open requests is off by default, and no file can set it. */
    {"alltoall", "linear_sync", &alltoall_linear, 4, .offer = OFFER_READ},
    {"alltoall", "two_proc", &alltoall_pairwise, 5, TWO_RANKS},

    {"reduce", "linear", &reduce_linear, .number = 1},
    {"reduce", "chain", &reduce_k_chain, 2, COMMUTATIVE, .takes = TAKES_RADIX | TAKES_SEGMENT,
     .least_radix = 2},
    {"reduce", "chain", &reduce_chain, COMMUTATIVE, WHOLE},
    {"reduce", "pipeline", &reduce_chain, 3, COMMUTATIVE, SEGMENTED},
    {"reduce", "binary", &reduce_binary_tree_openmpi, 4, SEGMENTED},
    {"reduce", "binomial", &reduce_binomial, 5, COMMUTATIVE, SEGMENTED},
    {"reduce", "in-order_binary", &reduce_in_order_binary_tree, 6, SEGMENTED},
    {"reduce", "rabenseifner", &reduce_rabenseifner_openmpi, 7, HALVES},
    {"reduce", "rabenseifner", .runs = &reduce_linear},

    {"allreduce", "basic_linear", &allreduce_linear, .number = 1},
    {"allreduce", "nonoverlapping", &allreduce_reduce_bcast, .number = 2},
    {"allreduce", "recursive_doubling", &allreduce_recursive_doubling, .number = 3},
    {"allreduce", "ring", &allreduce_recursive_doubling, 4, FEW_ELEMENTS},
    {"allreduce", "ring", .runs = &allreduce_ring},
    {"allreduce", "segmented_ring", &allreduce_recursive_doubling, 5, FEW_ELEMENTS, SEGMENTED},
    {"allreduce", "segmented_ring", &allreduce_segmented_ring, WHOLE},
    {"allreduce", "rabenseifner", &allreduce_rabenseifner_openmpi, 6, HALVES},
    {"allreduce", "rabenseifner", .runs = &allreduce_linear},

    {"reduce_scatter", "non-overlapping", &reduce_scatter_reduce_then_scatter, .number = 1},
    {"reduce_scatter", "recursive_halving", &reduce_scatter_recursive_halving_sparing, .number = 2},
    {"reduce_scatter", "ring", &reduce_scatter_ring, .number = 3},
    {"reduce_scatter", "butterfly", &reduce_scatter_butterfly, .number = 4},
    {"reduce_scatter_block", "basic_linear", &reduce_scatter_reduce_then_scatter, .number = 1},
    {"reduce_scatter_block", "recursive_doubling", &reduce_scatter_recursive_doubling_unfolded,
     .number = 2},
    {"reduce_scatter_block", "recursive_halving", &reduce_scatter_recursive_halving_sparing,
     .number = 3},
    {"reduce_scatter_block", "recursive_halving", .runs = &reduce_scatter_reduce_then_scatter},
    {"reduce_scatter_block", "butterfly", &reduce_scatter_ordered_halving, .number = 4},
    {"reduce_scatter_block", "butterfly", .runs = &reduce_scatter_butterfly},

    {"scan exscan iscan iexscan", "linear", &scan_linear, .number = 1},
    {"scan exscan iscan iexscan", "recursive_doubling", &scan_recursive_doubling, .number = 2},

    {"ibcast", "linear", &bcast_linear, .number = 1},
    {"ibcast", "binomial", &bcast_binomial_doubling, .number = 2},
    {"ibcast", "chain", &bcast_chain, 3, .preset.default_segment = 16384},
    {"ibcast", "knomial", &bcast_knomial, 4, .takes = TAKES_RADIX},
    {"iallgather", "linear", &allgather_linear_by_rank, .number = 1},
    {"iallgather", "recursive_doubling", &allgather_recursive_doubling, .number = 2},
    {"iallgather", "recursive_doubling", .runs = &allgather_linear_by_rank},
    {"ireduce", "chain", &reduce_chain, 1, COMMUTATIVE, .preset.default_segment = 8192},
    {"ireduce", "binomial", &reduce_binomial, .number = 2},
    {"ireduce", "rabenseifner", &reduce_chain, 3, .when = "is_commutative=yes comm_size<=2",
     .preset.default_segment = 8192},
    {"ireduce", "rabenseifner", &reduce_rabenseifner_openmpi, HALVES},
    {"ireduce", "rabenseifner", &reduce_chain, COMMUTATIVE, .preset.default_segment = 8192},
    {"iallreduce", "ring", &allreduce_ring, .number = 1},
    {"iallreduce", "binomial", &allreduce_binomial_mixed, .number = 2},
    {"iallreduce", "rabenseifner", &allreduce_rabenseifner_openmpi, 3, HALVES},
    {"iallreduce", "rabenseifner", .runs = &allreduce_ring},
    {"iallreduce", "recursive_doubling", &allreduce_recursive_doubling, .number = 4},

    {"ibarrier", "dissemination", &barrier_dissemination, INTERNAL},
    {"gatherv", "linear", &gather_linear_in_turn, INTERNAL},
    {"scatterv", "linear", &scatter_linear_in_turn, INTERNAL},
    {"igather igatherv", "linear", &gather_linear, INTERNAL},
    {"iscatter iscatterv", "linear", &scatter_linear, INTERNAL},
    {"iallgatherv", "linear", &allgather_linear, INTERNAL},
    {"alltoallw " IALLTOALLS, "linear", &alltoall_linear_by_rank, INTERNAL},
    {NEIGHBORS, "linear", &neighbor_linear, INTERNAL},
    {"alltoall alltoallv alltoallw " IALLTOALLS, "in_place", &alltoall_in_place_paired, INTERNAL},
    {"ireduce_scatter ireduce_scatter_block", "binomial", &reduce_scatter_binomial, INTERNAL},
    {0},
};

static const LibraryRule in_place_rules[] = {
    {"alltoall alltoallv alltoallw " IALLTOALLS, "is_sendbuf_inplace=yes", "in_place"},
    {0},
};

/* The ladders of coll/tuned give the algorithms by their numbers above. */
static const LibraryRule defaults[] = {
    {"barrier", "comm_size<4", "3"},
    {"barrier", "comm_size<8", "1"},
    {"barrier", "comm_size<64", "3"},
    {"barrier", "comm_size<256", "4"},
    {"barrier", "comm_size<512", "6"},
    {"barrier", "comm_size<1024", "4"},
    {"barrier", "comm_size<4096", "6"},
    {"barrier", "", "4"},

    {"bcast", "comm_size<4", "3 32:5 256:3 512:7 1K:1 32K:5 128K:2 256K:1 512K:6 1M:5"},
    {"bcast", "comm_size<8", "5 64:6 128:5 2K:6 8K:1 1M:2"},
    {"bcast", "comm_size<16", "7 8:5 64:7 4K:5 16K:6 32K:1"},
    {"bcast", "comm_size<32", "7 4K:6 1M:8"},
    {"bcast", "comm_size<64", "6 2K:7"},
    {"bcast", "comm_size<128", "7"},
    {"bcast", "comm_size<256", "6 2:5 16K:1 32K:5 64K:7"},
    {"bcast", "comm_size<1024", "7 16K:4 32K:7"},
    {"bcast", "comm_size<2048", "7 512K:8"},
    {"bcast", "comm_size<4096", "7 256K:8"},
    {"bcast", "", "7 8K:5 16K:7 256K:8"},

    {"gather", "comm_size<4", "3 2:1 4:2 32K:1 64K:2 128K:3"},
    {"gather", "comm_size<8", "2 1K:1 8K:2 32K:1 256K:3"},
    {"gather", "comm_size<256", "2"},
    {"gather", "comm_size<512", "2 2K:1 8K:2"},
    {"gather", "", "2"},

    {"scatter", "comm_size<4", "3 2:1 128K:3 256K:1"},
    {"scatter", "comm_size<8", "2 2K:1 4K:2 8K:1 32K:3 1M:1"},
    {"scatter", "comm_size<16", "2 16K:3 1M:1"},
    {"scatter", "comm_size<32", "2 16K:1 32K:3"},
    {"scatter", "comm_size<64", "2 512:3 8K:2 16K:3"},
    {"scatter", "", "2 512:3"},

    {"allgather", "comm_size<3", "6"},
    {"allgather", "comm_size<32", "3"},
    {"allgather", "comm_size<64", "3 1K:5 64K:4"},
    {"allgather", "comm_size<128", "3 512:5 64K:4"},
    {"allgather", "comm_size<256", "3 512:5 128K:4 512K:5 1M:4"},
    {"allgather", "comm_size<512", "3 32:2 128:3 1K:5 128K:4 512K:5 1M:4"},
    {"allgather", "comm_size<1024", "3 64:2 256:3 2K:5"},
    {"allgather", "comm_size<2048", "3 4:2 8:3 16:2 32:3 256:2 512:3 4K:5"},
    {"allgather", "comm_size<4096", "2 32:3 128:2 512:3 4K:5"},
    {"allgather", "", "3 2:2 8:3 16:2 512:3 4K:5"},

    {"allgatherv", "comm_size<3", "3 2K:5 4K:3 8K:5"},
    {"allgatherv", "comm_size<8", "1 256:4 4K:3 8K:4 16K:2 256K:4"},
    {"allgatherv", "comm_size<16", "1 1K:2"},
    {"allgatherv", "comm_size<32", "1 128:2 256K:3"},
    {"allgatherv", "comm_size<64", "1 256:2 8K:3"},
    {"allgatherv", "comm_size<128", "1 256:2 4K:3"},
    {"allgatherv", "comm_size<256", "2 1K:4 64K:3"},
    {"allgatherv", "comm_size<512", "2 1K:3"},
    {"allgatherv", "comm_size<1024", "2 512:1 1K:2 4K:4 1M:3"},
    {"allgatherv", "", "2 4K:4"},

    {"alltoall", "comm_size<3", "2 2:5 4:2 16:5 64:2 256:5 4K:2 32K:4 256K:5 1M:2"},
    {"alltoall", "comm_size<8", "4 8K:1 16K:4 64K:1 512K:2 1M:1"},
    {"alltoall", "comm_size<16", "4 256K:1"},
    {"alltoall", "comm_size<32", "4 4:3 512:4 8K:1 32K:4 256K:1 512K:4"},
    {"alltoall", "comm_size<64", "3 512:1 512K:4"},
    {"alltoall", "comm_size<128", "3 1K:1 2K:4 4K:1 256K:2"},
    {"alltoall", "comm_size<256", "3 1K:4 2K:1 256K:2"},
    {"alltoall", "comm_size<512", "3 1K:4 8K:1 32K:2"},
    {"alltoall", "comm_size<1024", "3 512:4 8K:1 16K:4 128K:1 256K:2"},
    {"alltoall", "comm_size<2048", "3 512:4 1K:1 2K:4 16K:1 256K:4"},
    {"alltoall", "comm_size<4096", "3 1K:4 4K:1 8K:4 128K:1"},
    {"alltoall", "", "3 2K:4 8K:1 16K:4 32K:1 64K:4"},

    {"alltoallv", "comm_size<4", "2"},
    {"alltoallv", "comm_size<64", "1"},
    {"alltoallv", "comm_size<128", "2"},
    {"alltoallv", "comm_size<256", "1"},
    {"alltoallv", "comm_size<1024", "2"},
    {"alltoallv", "", "1"},

    {"reduce", "is_commutative=no comm_size<4", "6 8:1"},
    {"reduce", "is_commutative=no comm_size<8", "1"},
    {"reduce", "is_commutative=no comm_size<16", "6 1K:1 8K:6 16K:1 256K:6"},
    {"reduce", "is_commutative=no comm_size<128", "6"},
    {"reduce", "is_commutative=no comm_size<256", "6 512:1 1K:6"},
    {"reduce", "is_commutative=no", "6"},
    {"reduce", "comm_size<4", "7 8:4 16:3 32:1 256K:3 512K:2 1M:3"},
    {"reduce", "comm_size<8", "4 4K:2 64K:5 256K:1 512K:5 1M:1"},
    {"reduce", "comm_size<16", "4 8K:5"},
    {"reduce", "comm_size<32", "4 4K:5"},
    {"reduce", "comm_size<256", "5"},
    {"reduce", "comm_size<512", "5 8K:6 16K:5"},
    {"reduce", "comm_size<2048", "5"},
    {"reduce", "comm_size<4096", "5 512:6 1K:5 8K:6 16K:5"},
    {"reduce", "", "5 16:6 32:5 1K:6 2K:5 8K:6 16K:5"},

    {"allreduce", "is_commutative=no comm_size<4", "3 128K:1"},
    {"allreduce", "is_commutative=no comm_size<8", "3"},
    {"allreduce", "is_commutative=no comm_size<16", "3 1M:2"},
    {"allreduce", "is_commutative=no comm_size<128", "3"},
    {"allreduce", "is_commutative=no comm_size<256", "2 128K:3 512K:2"},
    {"allreduce", "is_commutative=no comm_size<512", "2 4K:3 512K:2"},
    {"allreduce", "is_commutative=no", "2 2K:3"},
    {"allreduce", "comm_size<4", "4 8:3 4K:4 8K:3 16K:4 64K:5 256K:6"},
    {"allreduce", "comm_size<8", "4 16:3 8K:6"},
    {"allreduce", "comm_size<16", "3 8K:6"},
    {"allreduce", "comm_size<32", "5 64:3 4K:6"},
    {"allreduce", "comm_size<64", "5 128:6"},
    {"allreduce", "comm_size<128", "3 256K:6"},
    {"allreduce", "comm_size<256", "2 128K:3 256K:6"},
    {"allreduce", "comm_size<512", "2 4K:6"},
    {"allreduce", "comm_size<2048", "2 2K:3 16K:6"},
    {"allreduce", "comm_size<4096", "2 2K:5 4K:3 16K:6"},
    {"allreduce", "", "2 2K:5 16K:3 32K:6"},

    {"reduce_scatter", "is_commutative=no", "1"},
    {"reduce_scatter", "comm_size<4", "3 64K:4 128K:3"},
    {"reduce_scatter", "comm_size<8", "1 8:2 256K:3"},
    {"reduce_scatter", "comm_size<32", "2 256K:3"},
    {"reduce_scatter", "comm_size<64", "1 64:2 2K:4 512K:3"},
    {"reduce_scatter", "comm_size<128", "1 256:2 512:4 2K:2 4K:4"},
    {"reduce_scatter", "comm_size<256", "1 256:2 512:4"},
    {"reduce_scatter", "comm_size<512", "1 256:2 1K:4"},
    {"reduce_scatter", "comm_size<1024", "1 512:2 2K:4 8K:2 16K:4"},
    {"reduce_scatter", "comm_size<2048", "1 512:2 4K:4 16K:2 32K:4"},
    {"reduce_scatter", "comm_size<4096", "1 512:2 4K:4"},
    {"reduce_scatter", "", "1 1K:2 8K:4"},

    {"reduce_scatter_block", "is_commutative=no", "1"},
    {"reduce_scatter_block", "comm_size<4", "2 4:4 8:3 16:4 128:3 256:4 4K:3 8K:4 128K:1"},
    {"reduce_scatter_block", "comm_size<8", "3 8:2 32:4 256:3 8K:4 16K:3 1M:1"},
    {"reduce_scatter_block", "comm_size<16", "1 4:3 32:4 128:3 512K:1 4M:4"},
    {"reduce_scatter_block", "comm_size<32", "1 32:3 512K:1 2M:3 4M:4"},
    {"reduce_scatter_block", "", "3 4:1 16:4 64K:1 256K:4"},

    {"ibarrier", "", "dissemination"},
    {"ibcast", "comm_size<=4", "linear"},
    {"ibcast", "", "binomial"},
    {"ireduce", "is_commutative=no", "binomial"},
    {"ireduce", "comm_size<=2", "binomial 64K:chain"},
    {"ireduce", "count>=pow2", "rabenseifner"},
    {"ireduce", "comm_size<=4", "binomial 64K:chain"},
    {"ireduce", "", "binomial"},
    {"iallreduce", "comm_size<4", "binomial"},
    {"iallreduce", "is_commutative=no", "binomial"},
    {"iallreduce", "is_sendbuf_inplace=yes", "binomial"},
    {"iallreduce", "", "binomial 64K:rabenseifner"},
    {"ireduce_scatter ireduce_scatter_block", "", "binomial"},
    {"gatherv scatterv alltoallw scan exscan igather igatherv iscatter iscatterv iallgather "
     "iallgatherv iscan iexscan " IALLTOALLS " " NEIGHBORS,
     "", "linear"},
    {0},
};

static Fact
default_size(CollForm call)
{
  return call.collective == COLL_REDUCE_SCATTER ? FACT_TOTAL_BYTES : FACT_BYTES;
}

static Fact
file_size(CollForm call)
{
  if (!call.blocking)
    return FACT_NONE;
  switch (call.collective) {
  case COLL_BARRIER:
  case COLL_ALLTOALLV:
    return FACT_NONE;
  case COLL_BCAST:
  case COLL_REDUCE:
  case COLL_ALLREDUCE:
    return FACT_BYTES;
  case COLL_SCAN:
  case COLL_EXSCAN:
    return FACT_ELEMENT_TIMES_RANKS;
  default:
    return FACT_TOTAL_BYTES;
  }
}

const Library openmpi_library = {"openmpi", "Open MPI 4.1.4", algorithms, in_place_rules,
                                 defaults,  default_size,     file_size};

gboolean
openmpi_is_composite(const CollAlgorithm *algorithm)
{
  return algorithm->build == allreduce_reduce_bcast.build ||
         algorithm->build == allgather_gather_bcast.build ||
         algorithm->build == reduce_scatter_reduce_then_scatter.build;
}
