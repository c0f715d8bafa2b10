/* The size and the bounds of a datatype. */
#include "sim/mpi/counted.h"

static int
arg_bounds_query(Call *call, MPI_Datatype datatype, const void *lb, const void *extent,
                 Datatype **type)
{
  PROPAGATE(arg_datatype(call, datatype, type));
  PROPAGATE(arg_pointer(call, lb, "lb"));
  return arg_pointer(call, extent, "extent");
}

int
COUNTED(Type_size)(MPI_Datatype datatype, Count *size)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_pointer(call, size, "size"));
  *size = count_or_undefined(type->size);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Type_size);

int
COUNTED(Type_get_extent)(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_bounds_query(call, datatype, lb, extent, &type));
  *lb = type->lb;
  *extent = type->extent;
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Type_get_extent);

int
COUNTED(Type_get_true_extent)(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_bounds_query(call, datatype, lb, extent, &type));
  *lb = type->true_lb;
  *extent = type->true_extent;
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Type_get_true_extent);

#if LARGE_COUNTS
MPI_OLD_NAME(Type_size_x, Type_size_c);
MPI_OLD_NAME(Type_get_extent_x, Type_get_extent_c);
MPI_OLD_NAME(Type_get_true_extent_x, Type_get_true_extent_c);
#endif
