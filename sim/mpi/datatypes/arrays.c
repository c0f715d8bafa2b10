/* Subarrays and distributed arrays. */
#include "sim/mpi/counted.h"
#include "sim/mpi/datatypes/handle.h"

static int
arg_shape(Call *call, int dimensions, Integers sizes, int order)
{
  PROPAGATE(REQUIRE(dimensions > 0, MPI_ERR_DIMS, "ndims is %d", dimensions));
  PROPAGATE(arg_pointer(call, sizes.values, "array_of_sizes"));
  for (int i = 0; i < dimensions; i++)
    PROPAGATE(REQUIRE(integers_at(sizes, i) > 0, MPI_ERR_ARG,
                      "the size of dimension %d is %" G_GINT64_FORMAT, i, integers_at(sizes, i)));
  return REQUIRE(order == MPI_ORDER_C || order == MPI_ORDER_FORTRAN, MPI_ERR_ARG,
                 "the order is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN");
}

static int
arg_subarray(Call *call, const Subarray *array)
{
  PROPAGATE(arg_shape(call, array->dimensions, array->sizes, array->order));
  PROPAGATE(arg_pointer(call, array->subsizes.values, "array_of_subsizes"));
  PROPAGATE(arg_pointer(call, array->starts.values, "array_of_starts"));
  for (int i = 0; i < array->dimensions; i++) {
    const gint64 size = integers_at(array->sizes, i), subsize = integers_at(array->subsizes, i),
                 start = integers_at(array->starts, i);
    PROPAGATE(REQUIRE(subsize >= 0 && start >= 0 && start <= size - subsize, MPI_ERR_ARG,
                      "%" G_GINT64_FORMAT " elements from %" G_GINT64_FORMAT
                      " do not fit in dimension %d, which has %" G_GINT64_FORMAT,
                      subsize, start, i, size));
  }
  return MPI_SUCCESS;
}

static int
arg_distribution(Call *call, const Darray *array, int i)
{
  const int kind = array->distributions[i], block = array->arguments[i], ranks = array->grid[i];
  PROPAGATE(REQUIRE(ranks > 0, MPI_ERR_ARG, "dimension %d has %d ranks", i, ranks));
  if (kind == MPI_DISTRIBUTE_NONE)
    return REQUIRE(ranks == 1, MPI_ERR_ARG, "dimension %d is not distributed, but has %d ranks", i,
                   ranks);
  PROPAGATE(REQUIRE(kind == MPI_DISTRIBUTE_BLOCK || kind == MPI_DISTRIBUTE_CYCLIC, MPI_ERR_ARG,
                    "the distribution of dimension %d is unknown", i));
  if (block == MPI_DISTRIBUTE_DFLT_DARG)
    return MPI_SUCCESS;
  PROPAGATE(REQUIRE(block > 0, MPI_ERR_ARG, "the block size of dimension %d is %d", i, block));
  return REQUIRE(
      kind == MPI_DISTRIBUTE_CYCLIC || (gint64) block * ranks >= integers_at(array->sizes, i),
      MPI_ERR_ARG,
      "%d blocks of %d do not cover dimension %d, which has %" G_GINT64_FORMAT " elements", ranks,
      block, i, integers_at(array->sizes, i));
}

static int
arg_darray(Call *call, const Darray *array)
{
  PROPAGATE(arg_shape(call, array->dimensions, array->sizes, array->order));
  PROPAGATE(REQUIRE(array->rank >= 0 && array->rank < array->size, MPI_ERR_RANK,
                    "the rank is %d, of %d", array->rank, array->size));
  PROPAGATE(arg_pointer(call, array->distributions, "array_of_distribs"));
  PROPAGATE(arg_pointer(call, array->arguments, "array_of_dargs"));
  PROPAGATE(arg_pointer(call, array->grid, "array_of_psizes"));
  double ranks = 1;
  for (int i = 0; i < array->dimensions; i++) {
    PROPAGATE(arg_distribution(call, array, i));
    ranks *= array->grid[i];
  }
  return REQUIRE(ranks == array->size, MPI_ERR_ARG, "the grid has %.0f ranks, but the size is %d",
                 ranks, array->size);
}

int
COUNTED(Type_create_subarray)(int ndims, const Count sizes[], const Count subsizes[],
                              const Count starts[], int order, MPI_Datatype oldtype,
                              MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  const Subarray array = {ndims, INTEGERS(sizes), INTEGERS(subsizes), INTEGERS(starts), order};
  Datatype *old;
  TRY(arg_subarray(call, &array));
  TRY(arg_datatype(call, oldtype, &old));
  return call_result(
      call, datatype_publish_made(call, LARGE_COUNTS, datatype_subarray(&array, old), newtype));
}
COUNTED_ALIAS(Type_create_subarray);

int
COUNTED(Type_create_darray)(int size, int rank, int ndims, const Count gsizes[],
                            const int distribs[], const int dargs[], const int psizes[], int order,
                            MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  const Darray array = {size, rank, ndims, INTEGERS(gsizes), distribs, dargs, psizes, order};
  Datatype *old;
  TRY(arg_darray(call, &array));
  TRY(arg_datatype(call, oldtype, &old));
  return call_result(
      call, datatype_publish_made(call, LARGE_COUNTS, datatype_darray(&array, old), newtype));
}
COUNTED_ALIAS(Type_create_darray);
