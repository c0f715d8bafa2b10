/* The calls whose names end in _c. */
#include "../messages/expect.h"

#include <string.h>

#define HUGE ((MPI_Count) 5 << 30)

static void
a_type_has_more_elements_than_an_int_holds(void)
{
  MPI_Datatype type;
  MPI_Count bytes, count;
  MPI_Status status;
  int small;

  MPI_Type_contiguous_c(HUGE, MPI_SHORT, &type);
  MPI_Type_size_c(type, &bytes);
  MPI_Type_size(type, &small);
  EXPECT(bytes == 2 * HUGE && small == MPI_UNDEFINED);
  MPI_Status_set_elements_c(&status, MPI_SHORT, HUGE);
  MPI_Get_count_c(&status, MPI_INT, &count);
  EXPECT(count == HUGE / 2 && count_of(&status, MPI_INT) == MPI_UNDEFINED);
  MPI_Type_free(&type);
}

static void
its_contents_are_large_counts(void)
{
  const MPI_Count sizes[] = {HUGE, 4}, subsizes[] = {3, 2}, starts[] = {HUGE - 3, 1};
  MPI_Count numbers[4], large[6];
  MPI_Aint lb, extent;
  MPI_Datatype type, old;
  int combiner, integers[2];

  MPI_Type_create_subarray_c(2, sizes, subsizes, starts, MPI_ORDER_C, MPI_CHAR, &type);
  MPI_Type_get_true_extent(type, &lb, &extent);
  EXPECT(lb == 4 * (HUGE - 3) + 1 && extent == 10);
  MPI_Type_get_envelope_c(type, &numbers[0], &numbers[1], &numbers[2], &numbers[3], &combiner);
  EXPECT(numbers[0] == 2 && numbers[1] == 0 && numbers[2] == 6 && numbers[3] == 1);
  MPI_Type_get_contents_c(type, 2, 0, 6, 1, integers, NULL, large, &old);
  EXPECT(integers[0] == 2 && integers[1] == MPI_ORDER_C && old == MPI_CHAR);
  EXPECT(large[0] == HUGE && large[3] == 2 && large[4] == HUGE - 3);
  MPI_Type_free(&type);
}

static void
add(void *in, void *inout, MPI_Count *count, MPI_Datatype *type)
{
  EXPECT(*type == MPI_INT);
  for (MPI_Count i = 0; i < *count; i++)
    ((int *) inout)[i] += ((int *) in)[i];
}

/* On two ranks. */
static void
collectives_take_wide_arrays_and_ops(void)
{
  const MPI_Count counts[] = {1, 2};
  const MPI_Aint displacements[] = {2, 0};
  int mine[] = {rank + 1, rank + 2}, all[3], sum;
  MPI_Op op;

  MPI_Allgatherv_c(mine, counts[rank], MPI_INT, all, counts, displacements, MPI_INT,
                   MPI_COMM_WORLD);
  EXPECT(all[0] == 2 && all[1] == 3 && all[2] == 1);
  MPI_Op_create_c(add, 1, &op);
  MPI_Allreduce_c(mine, &sum, 1, MPI_INT, op, MPI_COMM_WORLD);
  EXPECT(sum == 3);
  MPI_Op_free(&op);
}

static void
counts_that_overflow_are_refused(void)
{
  const MPI_Count most = INT64_MAX;
  MPI_Datatype type;
  char cells[2];

  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  EXPECT(MPI_Type_vector_c(most, most, most, MPI_INT, &type) != MPI_SUCCESS);
  EXPECT_ERROR(MPI_Send_c(cells, most, MPI_INT, 0, 0, MPI_COMM_WORLD), MPI_ERR_COUNT);
  EXPECT_ERROR(MPI_Alltoall_c(cells, most, MPI_CHAR, cells + 1, most, MPI_CHAR, MPI_COMM_WORLD),
               MPI_ERR_COUNT);
}

PARTS(a_type_has_more_elements_than_an_int_holds, its_contents_are_large_counts,
      collectives_take_wide_arrays_and_ops, counts_that_overflow_are_refused)
