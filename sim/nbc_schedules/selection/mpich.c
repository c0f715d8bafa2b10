#include "sim/nbc_schedules/selection/mpich.h"

#include "sim/nbc_schedules/algorithms/algorithms.h"

#define ALLTOALLS "alltoall alltoallv alltoallw"
#define REDUCE_SCATTERS "reduce_scatter reduce_scatter_block"
#define IREDUCE_SCATTERS "ireduce_scatter ireduce_scatter_block"
#define NEIGHBORS                                                                                  \
  "neighbor_allgather neighbor_allgatherv neighbor_alltoall neighbor_alltoallv neighbor_alltoallw"
#define INEIGHBORS                                                                                 \
  "ineighbor_allgather ineighbor_allgatherv ineighbor_alltoall ineighbor_alltoallv "               \
  "ineighbor_alltoallw"

#define PARENT .when = "comm_hierarchy=parent"
#define COMMUTATIVE .when = "is_commutative=yes"
#define HALVES .when = "is_op_built_in=yes count>=pow2"
#define APART .when = "is_sendbuf_inplace=no"
#define IN_PLACE .when = "is_sendbuf_inplace=yes"
#define RACED .offer = OFFER_RACED
#define READ .offer = OFFER_READ
#define INTERNAL .offer = OFFER_INTERNAL
/* 4.0.2 reads no parameters for these from a file, and would run them with garbage. */
#define RADIX_UNREAD .takes = TAKES_RADIX, READ

#define TREE(calls, name, stem, ...)                                                               \
  {(calls),                                                                                        \
   (name),                                                                                         \
   &stem##_kary_tree,                                                                              \
   .least_radix = 2,                                                                               \
   .takes = TAKES_TREE | TAKES_RADIX | TAKES_SEGMENT,                                              \
   __VA_ARGS__},                                                                                   \
      {(calls), (name), &stem##_chain, .tree = MPICH_TREE_KARY, COMMUTATIVE},                      \
      {(calls), (name), &stem##_knomial_preorder, .tree = MPICH_TREE_KNOMIAL_1, COMMUTATIVE},      \
  {                                                                                                \
    (calls), (name), &stem##_knomial, .tree = MPICH_TREE_KNOMIAL_2, COMMUTATIVE                    \
  }

static const LibraryAlgorithm algorithms[] = {
    {"barrier", "dissemination", .runs = &barrier_dissemination},
    {"barrier", "smp", &barrier_hierarchical_mpich, PARENT},
    {"ibarrier", "sched_recursive_doubling", .runs = &barrier_dissemination},
    {"ibarrier", "tsp_recexch", &allreduce_recursive_exchange, RADIX_UNREAD},

    {"bcast", "binomial", &bcast_binomial, .preset.in_turn = TRUE},
    {"bcast", "scatter_recursive_doubling_allgather",
     .runs = &bcast_scatter_doubling_allgather_mpich},
    {"bcast", "scatter_ring_allgather", .runs = &bcast_scatter_ring_allgather_mpich},
    {"bcast", "smp", &bcast_hierarchical_mpich, PARENT, READ},
    {"bcast", "host_first", &bcast_hierarchical_host_first, INTERNAL},
    {"ibcast", "sched_binomial", .runs = &bcast_binomial},
    {"ibcast", "sched_scatter_recursive_doubling_allgather",
     &bcast_scatter_doubling_allgather_mpich, .when = "comm_size=pow2"},
    {"ibcast", "sched_scatter_ring_allgather", .runs = &bcast_scatter_ring_allgather_mpich},
    {"ibcast", "sched_smp", &bcast_hierarchical_mpich, PARENT},
    TREE("ibcast", "tsp_tree", bcast, RACED),
    {"ibcast", "tsp_ring", &bcast_chain, .takes = TAKES_SEGMENT},
    /* In 4.0.2 it can deliver wrong data if the root is not rank 0. */
    {"ibcast", "tsp_scatterv_recexch_allgatherv", &bcast_scatter_exchange_allgather,
     .takes = TAKES_RADIX, READ},

    {"gather", "binomial", .runs = &gather_binomial},
    {"igather", "sched_binomial", .runs = &gather_binomial},
    {"igather", "tsp_tree", &gather_knomial_preorder, RADIX_UNREAD},
    {"scatter", "binomial", .runs = &scatter_binomial},
    {"iscatter", "sched_binomial", .runs = &scatter_binomial},
    {"iscatter", "tsp_tree", &scatter_knomial_preorder, RADIX_UNREAD},
    {"gatherv", "linear", .runs = &gather_linear_mpich},
    {"igatherv", "sched_linear", .runs = &gather_linear_mpich},
    {"igatherv", "tsp_linear", &gather_linear_mpich, READ},
    {"scatterv", "linear", .runs = &scatter_linear_mpich},
    {"iscatterv", "sched_linear", .runs = &scatter_linear_mpich},
    {"iscatterv", "tsp_linear", &scatter_linear_mpich, READ},

    {"allgather allgatherv", "brucks", .runs = &allgather_bruck},
    {"allgather allgatherv", "recursive_doubling", .runs = &allgather_recursive_doubling},
    {"allgather", "ring", .runs = &allgather_ring},
    {"allgatherv", "ring", .runs = &allgatherv_ring_mpich},
    {"iallgather iallgatherv", "sched_brucks", .runs = &allgather_bruck},
    {"iallgather iallgatherv", "sched_recursive_doubling", .runs = &allgather_recursive_doubling},
    {"iallgather", "sched_ring", .runs = &allgather_ring},
    {"iallgatherv", "sched_ring", .runs = &allgatherv_ring_mpich},
    {"iallgather iallgatherv", "tsp_ring", &allgather_ring, READ},
    {"iallgather iallgatherv", "tsp_brucks", &allgather_k_bruck, RADIX_UNREAD},
    {"iallgather iallgatherv", "tsp_recexch_doubling", &allgather_recursive_exchange, RADIX_UNREAD},
    {"iallgather iallgatherv", "tsp_recexch_halving", &allgather_recursive_exchange_halving,
     RADIX_UNREAD},

    {"alltoall", "brucks", &alltoall_bruck, APART},
    {"alltoall", "pairwise", &alltoall_pairwise, APART},
    {ALLTOALLS, "scattered", &alltoall_scattered, APART},
    {ALLTOALLS, "pairwise_sendrecv_replace", &alltoall_in_place, IN_PLACE},
    {"ialltoall", "sched_brucks", &alltoall_bruck, APART},
    {"ialltoall", "sched_pairwise", &alltoall_pairwise, APART},
    {"ialltoall", "sched_permuted_sendrecv", &alltoall_scattered, APART},
    {"ialltoall", "tsp_ring", .runs = &alltoall_ring},
    {"ialltoall", "tsp_brucks", &alltoall_k_bruck, RADIX_UNREAD},
    {"ialltoall ialltoallv", "tsp_scattered", &alltoall_sliding_window, READ},
    {"ialltoall ialltoallv ialltoallw", "sched_inplace", &alltoall_in_place, IN_PLACE},
    {"ialltoallv ialltoallw", "sched_blocked", &alltoall_scattered, APART},
    {"ialltoallv ialltoallw", "tsp_blocked", &alltoall_scattered, APART, READ},
    {"ialltoallv ialltoallw", "tsp_inplace", &alltoall_in_place, IN_PLACE, READ},

    {"reduce", "binomial", .runs = &reduce_binomial},
    {"reduce", "reduce_scatter_gather", &reduce_rabenseifner_mpich, HALVES},
    {"reduce", "smp", &reduce_hierarchical_mpich, PARENT, READ},
    {"reduce", "by_rank_0", &reduce_hierarchical_by_rank_0, INTERNAL},
    {"ireduce", "sched_binomial", .runs = &reduce_binomial},
    {"ireduce", "sched_reduce_scatter_gather", &reduce_rabenseifner_mpich, HALVES},
    {"ireduce", "sched_smp", &reduce_hierarchical_mpich, PARENT},
    TREE("ireduce", "tsp_tree", reduce, RACED),
    /* 4.0.2 stores a file's chunk_size in the wrong place. */
    {"ireduce", "tsp_ring", &reduce_chain, COMMUTATIVE, .takes = TAKES_SEGMENT, READ},

    {"allreduce", "recursive_doubling", .runs = &allreduce_recursive_doubling},
    {"allreduce", "reduce_scatter_allgather", &allreduce_rabenseifner, HALVES},
    {"allreduce", "smp", &allreduce_hierarchical, PARENT, READ},
    {"iallreduce", "sched_recursive_doubling", .runs = &allreduce_recursive_doubling},
    {"iallreduce", "sched_reduce_scatter_allgather", &allreduce_rabenseifner, HALVES},
    {"iallreduce", "sched_naive", .runs = &allreduce_reduce_bcast},
    {"iallreduce", "sched_smp", &allreduce_hierarchical, PARENT},
    {"iallreduce", "tsp_recexch_multiple_buffer", &allreduce_recursive_exchange,
     .takes = TAKES_RADIX},
    {"iallreduce", "tsp_recexch_single_buffer", &allreduce_recursive_exchange, .takes = TAKES_RADIX,
     READ},
    {"iallreduce", "tsp_recexch_reduce_scatter_recexch_allgatherv", &allreduce_k_rabenseifner,
     COMMUTATIVE, .takes = TAKES_RADIX},
    TREE("iallreduce", "tsp_tree", allreduce, RACED),
    {"iallreduce", "tsp_ring", .runs = &allreduce_ring},

    {REDUCE_SCATTERS, "recursive_halving", .runs = &reduce_scatter_recursive_halving_sparing},
    {REDUCE_SCATTERS, "pairwise", .runs = &reduce_scatter_pairwise},
    {"reduce_scatter_block", "noncommutative", .runs = &reduce_scatter_ordered_halving},
    {"reduce_scatter", "noncommutative", &reduce_scatter_ordered_halving, READ},
    {REDUCE_SCATTERS, "recursive_doubling", .runs = &reduce_scatter_recursive_doubling_unfolded},
    {IREDUCE_SCATTERS, "sched_recursive_halving",
     .runs = &reduce_scatter_recursive_halving_sparing},
    {IREDUCE_SCATTERS, "sched_pairwise", .runs = &reduce_scatter_pairwise},
    {"ireduce_scatter_block", "sched_noncommutative", .runs = &reduce_scatter_ordered_halving},
    {"ireduce_scatter", "sched_noncommutative", &reduce_scatter_ordered_halving, READ},
    {IREDUCE_SCATTERS, "sched_recursive_doubling",
     .runs = &reduce_scatter_recursive_doubling_unfolded},
    {IREDUCE_SCATTERS, "tsp_recexch", &reduce_scatter_recursive_exchange, RADIX_UNREAD},

    {"scan exscan", "recursive_doubling", .runs = &scan_recursive_doubling},
    {"scan", "smp", &scan_hierarchical_mpich, PARENT, READ},
    {"iscan iexscan", "sched_recursive_doubling", .runs = &scan_recursive_doubling},
    {"iscan", "tsp_recursive_doubling", &scan_recursive_doubling, READ},
    {"iscan", "sched_smp", &scan_hierarchical_mpich, PARENT},
    {"iscan", "sched_smp", &scan_recursive_doubling, PARENT},

    {INEIGHBORS, "sched_linear", .runs = &neighbor_linear},
    {INEIGHBORS, "tsp_linear", &neighbor_linear, READ},

    {"barrier bcast gather gatherv scatter scatterv allgather allgatherv reduce allreduce scan "
     "exscan " ALLTOALLS " " REDUCE_SCATTERS " " NEIGHBORS,
     "nb", .runs = NULL},

    /* Those that 4.1 added, so that the files of sites that run it can be read. */
    {"barrier", "k_dissemination", &barrier_k_dissemination, RADIX_UNREAD},
    {"barrier", "recexch", &allreduce_recursive_exchange, RADIX_UNREAD},
    TREE("bcast", "tree", bcast, READ),
    {"allgather", "k_brucks", &allgather_k_bruck, RADIX_UNREAD},
    {"allgather", "recexch_doubling", &allgather_recursive_exchange, RADIX_UNREAD},
    {"allgather", "recexch_halving", &allgather_recursive_exchange_halving, RADIX_UNREAD},
    {"alltoall", "k_brucks", &alltoall_k_bruck, RADIX_UNREAD},
    {"allreduce", "ring", &allreduce_ring, READ},
    {"allreduce", "recexch", &allreduce_recursive_exchange, RADIX_UNREAD},
    {"allreduce", "k_reduce_scatter_allgather", &allreduce_k_rabenseifner, RADIX_UNREAD},
    TREE("allreduce", "tree", allreduce, READ),
    {0},
};

/* The ch4 device splits these calls by host before the tuning file is asked. The file then chooses
 * for the hosts and for their leaders. */
static const LibraryRule device_rules[] = {
    {"barrier", "comm_hierarchy=parent", "smp"},
    {"bcast", "comm_hierarchy=parent comm_size<=7", "smp"},
    {"bcast", "comm_hierarchy=parent avg_msg_size<12288", "smp"},
    {"bcast", "comm_hierarchy=parent comm_size=pow2 avg_msg_size<524288", "host_first"},
    {"reduce", "comm_hierarchy=parent is_commutative=yes", "smp 2049:by_rank_0"},
    {"allreduce", "comm_hierarchy=parent hosts>1 is_commutative=yes", "smp"},
    {"scan", "is_node_consecutive=yes", "smp"},
    {0},
};

/* Rows of a call that begin with the same tests are one branch of a tuning file, so the last of
 * each branch must take all that is left. */
static const LibraryRule defaults[] = {
    {"barrier", "", "dissemination"},
    {"ibarrier", "", "sched_recursive_doubling"},

    {"bcast", "comm_size<=7", "binomial"},
    {"bcast", "comm_size=pow2",
     "binomial 12289:scatter_recursive_doubling_allgather 524289:scatter_ring_allgather"},
    {"bcast", "comm_size=any", "binomial 12289:scatter_ring_allgather"},
    {"ibcast", "comm_hierarchy=parent", "sched_smp"},
    {"ibcast", "comm_size<=7", "sched_binomial"},
    {"ibcast", "comm_size=pow2",
     "sched_binomial 12K:sched_scatter_recursive_doubling_allgather "
     "512K:sched_scatter_ring_allgather"},
    {"ibcast", "comm_size=any", "sched_binomial 12K:sched_scatter_ring_allgather"},

    {"gather scatter", "", "binomial"},
    {"igather iscatter", "", "sched_binomial"},
    {"gatherv scatterv", "", "linear"},
    {"igatherv iscatterv " INEIGHBORS, "", "sched_linear"},
    {NEIGHBORS, "", "nb"},

    {"allgather allgatherv", "comm_size=pow2", "recursive_doubling 512K:ring"},
    {"allgather allgatherv", "comm_size=any", "brucks 80K:ring"},
    {"iallgather iallgatherv", "comm_size=pow2", "sched_recursive_doubling 512K:sched_ring"},
    {"iallgather iallgatherv", "comm_size=any", "sched_brucks 80K:sched_ring"},

    {ALLTOALLS, "is_sendbuf_inplace=yes", "pairwise_sendrecv_replace"},
    {"alltoall", "comm_size<=8", "scattered 32769:pairwise"},
    {"alltoall", "comm_size=any", "brucks 257:scattered 32769:pairwise"},
    {"alltoallv alltoallw", "is_sendbuf_inplace=no", "scattered"},
    {"ialltoall ialltoallv ialltoallw", "is_sendbuf_inplace=yes", "sched_inplace"},
    {"ialltoall", "comm_size<=8", "sched_permuted_sendrecv 32769:sched_pairwise"},
    {"ialltoall", "comm_size=any",
     "sched_brucks 2049:sched_permuted_sendrecv 32769:sched_pairwise"},
    {"ialltoallv ialltoallw", "is_sendbuf_inplace=no", "sched_blocked"},

    {"reduce", "is_op_built_in=no", "binomial"},
    {"reduce", "count<pow2", "binomial"},
    {"reduce", "count=any", "binomial 2049:reduce_scatter_gather"},
    {"ireduce", "comm_hierarchy=parent is_commutative=yes", "sched_smp"},
    {"ireduce", "comm_hierarchy=parent is_commutative=no", "sched_binomial"},
    {"ireduce", "is_op_built_in=no", "sched_binomial"},
    {"ireduce", "count<pow2", "sched_binomial"},
    {"ireduce", "count=any", "sched_binomial 2049:sched_reduce_scatter_gather"},

    {"allreduce", "is_op_built_in=no", "recursive_doubling"},
    {"allreduce", "count<pow2", "recursive_doubling"},
    {"allreduce", "count=any", "recursive_doubling 9:reduce_scatter_allgather"},
    {"iallreduce", "is_op_built_in=no", "sched_recursive_doubling"},
    {"iallreduce", "count<pow2", "sched_recursive_doubling"},
    {"iallreduce", "count=any", "sched_recursive_doubling 2049:sched_reduce_scatter_allgather"},

    {REDUCE_SCATTERS, "is_commutative=yes", "recursive_halving 512K:pairwise"},
    {"reduce_scatter", "is_block_regular=no", "recursive_doubling"},
    {REDUCE_SCATTERS, "comm_size=pow2", "noncommutative"},
    {REDUCE_SCATTERS, "comm_size=any", "recursive_doubling"},
    {IREDUCE_SCATTERS, "is_commutative=yes", "sched_recursive_halving 512K:sched_pairwise"},
    {"ireduce_scatter", "is_block_regular=no", "sched_recursive_doubling"},
    {IREDUCE_SCATTERS, "comm_size=pow2", "sched_noncommutative"},
    {IREDUCE_SCATTERS, "comm_size=any", "sched_recursive_doubling"},

    {"scan exscan", "", "recursive_doubling"},
    {"iscan", "comm_hierarchy=parent", "sched_smp"},
    {"iscan", "comm_hierarchy=any", "sched_recursive_doubling"},
    {"iexscan", "", "sched_recursive_doubling"},
    {0},
};

/* For three calls MPICH's total_msg_size counts elements, against its intent. */
static Fact
size_of(CollForm call)
{
  switch (call.collective) {
  case COLL_BCAST:
  case COLL_REDUCE:
  case COLL_ALLREDUCE:
  case COLL_ALLTOALL:
    return FACT_BYTES;
  case COLL_GATHER:
  case COLL_SCATTER:
    return FACT_TOTAL_ELEMENTS;
  case COLL_REDUCE_SCATTER_BLOCK:
    return call.blocking ? FACT_TOTAL_BYTES : FACT_TOTAL_ELEMENTS;
  case COLL_ALLGATHER:
  case COLL_ALLGATHERV:
  case COLL_ALLTOALLV:
  case COLL_ALLTOALLW:
  case COLL_REDUCE_SCATTER:
    return FACT_TOTAL_BYTES;
  default:
    return FACT_NONE;
  }
}

const Library mpich_library = {"mpich",  "MPICH 4.0.2", algorithms, device_rules,
                               defaults, size_of,       size_of};

const CollRules *
mpich_default_rules(void)
{
  static CollRules *rules;
  if (rules == NULL) {
    rules = rules_new(NULL);
    rules_append_table(rules, &mpich_library, device_rules);
    rules_append_table(rules, &mpich_library, defaults);
  }
  return rules;
}
