/* The thresholds are those of MPICH's generic tuning file and of Open MPI's libnbc. */
#include "sim/nbc_schedules/auto.h"

#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/patterns/line.h"

static gboolean
has_element_per_halving_rank(const CollArgs *args)
{
  return args->bytes / args->element >= (gsize) largest_power(2, args->size);
}

static gboolean
admits(const CollAlgorithm *algorithm, const CollArgs *args)
{
  return algorithm_lacks(algorithm, args) == NULL;
}

/* ---- MPICH ---- */

static const CollAlgorithm *
mpich_bcast(const CollArgs *args)
{
  if (args->size < 8 || args->bytes < 12288)
    return &bcast_binomial;
  return is_power_of_two(args->size) && args->bytes < 524288 ? &bcast_scatter_doubling_allgather
                                                             : &bcast_scatter_ring_allgather;
}

static gboolean
mpich_halves_the_vector(const CollArgs *args)
{
  return args->bytes > 2048 && args->predefined && has_element_per_halving_rank(args);
}

static const CollAlgorithm *
mpich_reduce_scatter(const CollArgs *args)
{
  if (args->commutative)
    return sched_input(args).length < 524288 ? &reduce_scatter_recursive_halving
                                             : &reduce_scatter_pairwise;
  return admits(&reduce_scatter_ordered_halving, args) ? &reduce_scatter_ordered_halving
                                                       : &reduce_scatter_recursive_doubling;
}

static const CollAlgorithm *
mpich_allgather(const CollArgs *args)
{
  const gsize total = sched_output(args).length;
  if (is_power_of_two(args->size))
    return total < 524288 ? &allgather_recursive_doubling : &allgather_ring;
  return total < 81920 ? &allgather_bruck : &allgather_ring;
}

static const CollAlgorithm *
mpich_alltoall(const CollArgs *args)
{
  if (args->in_place)
    return &alltoall_in_place;
  if (args->collective != COLL_ALLTOALL)
    return &alltoall_scattered;
  if (args->size >= 8 && args->bytes <= 2048)
    return &alltoall_bruck;
  return args->bytes <= 32768 ? &alltoall_scattered : &alltoall_pairwise;
}

const CollAlgorithm *
auto_as_mpich_flat(const CollArgs *args)
{
  switch (args->collective) {
  case COLL_BARRIER:
    return &barrier_dissemination;
  case COLL_BCAST:
    return mpich_bcast(args);
  case COLL_GATHER:
    return &gather_binomial;
  case COLL_GATHERV:
    return &gather_linear;
  case COLL_SCATTER:
    return &scatter_binomial;
  case COLL_SCATTERV:
    return &scatter_linear;
  case COLL_ALLGATHER:
  case COLL_ALLGATHERV:
    return mpich_allgather(args);
  case COLL_ALLTOALL:
  case COLL_ALLTOALLV:
  case COLL_ALLTOALLW:
    return mpich_alltoall(args);
  case COLL_REDUCE:
    return mpich_halves_the_vector(args) ? &reduce_rabenseifner : &reduce_binomial;
  case COLL_ALLREDUCE:
    return mpich_halves_the_vector(args) ? &allreduce_rabenseifner : &allreduce_recursive_doubling;
  case COLL_REDUCE_SCATTER_BLOCK:
  case COLL_REDUCE_SCATTER:
    return mpich_reduce_scatter(args);
  case COLL_SCAN:
  case COLL_EXSCAN:
    return &scan_recursive_doubling;
  default:
    return &neighbor_linear;
  }
}

const CollAlgorithm *
auto_as_mpich(const CollArgs *args)
{
  const CollTopology *topology = args->topology;
  if (topology != NULL && topology->hosts > 1 && topology->hosts < args->size) {
    if (args->collective == COLL_BCAST)
      return &bcast_hierarchical;
    if (args->collective == COLL_REDUCE)
      return args->commutative ? &reduce_hierarchical : &reduce_binomial;
    if (args->collective == COLL_SCAN && admits(&scan_hierarchical, args))
      return &scan_hierarchical;
  }
  return auto_as_mpich_flat(args);
}

/* ---- Open MPI ---- */

static void
build_openmpi_chain(Sched *sched, const CollArgs *args)
{
  CollArgs segmented = *args;
  segmented.segment = args->segment > 0 ? args->segment : 8192;
  reduce_chain.build(sched, &segmented);
}

static const CollAlgorithm openmpi_chain = {.name = "chain",
                                            .collectives = "ireduce",
                                            .build = build_openmpi_chain,
                                            .works_in_place = true};

static const CollAlgorithm *
openmpi_reduce(const CollArgs *args)
{
  if (args->commutative && args->size > 2 && has_element_per_halving_rank(args))
    return &reduce_rabenseifner;
  return args->size > 4 || args->bytes < 65536 || !args->commutative ? &reduce_binomial
                                                                     : &openmpi_chain;
}

static const CollAlgorithm *
openmpi_allreduce(const CollArgs *args)
{
  if (args->size < 4 || args->bytes < 65536 || !args->commutative || args->in_place)
    return &allreduce_binomial_mixed;
  return has_element_per_halving_rank(args) ? &allreduce_rabenseifner : &allreduce_ring;
}

static const CollAlgorithm *
auto_as_openmpi(const CollArgs *args)
{
  switch (args->collective) {
  case COLL_BARRIER:
    return &barrier_dissemination;
  case COLL_BCAST:
    return args->size <= 4 ? &bcast_linear : &bcast_binomial_doubling;
  case COLL_GATHER:
  case COLL_GATHERV:
    return &gather_linear;
  case COLL_SCATTER:
  case COLL_SCATTERV:
    return &scatter_linear;
  case COLL_ALLGATHER:
    return &allgather_linear_by_rank;
  case COLL_ALLGATHERV:
    return &allgather_linear;
  case COLL_ALLTOALL:
  case COLL_ALLTOALLV:
  case COLL_ALLTOALLW:
    return args->in_place ? &alltoall_in_place_paired : &alltoall_linear_by_rank;
  case COLL_REDUCE:
    return openmpi_reduce(args);
  case COLL_ALLREDUCE:
    return openmpi_allreduce(args);
  case COLL_REDUCE_SCATTER_BLOCK:
  case COLL_REDUCE_SCATTER:
    return &reduce_scatter_binomial;
  case COLL_SCAN:
  case COLL_EXSCAN:
    return &scan_linear;
  default:
    return &neighbor_linear;
  }
}

const CollAlgorithm *
algorithm_auto(const CollArgs *args, const Settings *settings)
{
  return settings->coll_select == COLL_SELECT_OPENMPI ? auto_as_openmpi(args) : auto_as_mpich(args);
}
