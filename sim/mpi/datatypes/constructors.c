/* The constructors that list their blocks. */
#include "sim/mpi/counted.h"
#include "sim/mpi/datatypes/handle.h"

static int
arg_length(Call *call, Count length)
{
  return REQUIRE(length >= 0, MPI_ERR_ARG, "a block length is %" G_GINT64_FORMAT, (gint64) length);
}

static int
arg_even_blocks(Call *call, Count count, Count length, MPI_Datatype oldtype, Datatype **old)
{
  PROPAGATE(arg_count(call, count));
  PROPAGATE(arg_length(call, length));
  return arg_datatype(call, oldtype, old);
}

static int
arg_listed_blocks(Call *call, Count count, const Count *lengths, const void *displacements)
{
  PROPAGATE(arg_count(call, count));
  PROPAGATE(arg_array(call, lengths, count, "array_of_blocklengths"));
  for (Count i = 0; i < count; i++)
    PROPAGATE(arg_length(call, lengths[i]));
  return arg_array(call, displacements, count, "array_of_displacements");
}

int
COUNTED(Type_contiguous)(Count count, MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_count(call, count));
  TRY(arg_datatype(call, oldtype, &old));
  return call_result(
      call, datatype_publish_made(call, LARGE_COUNTS, datatype_contiguous(count, old), newtype));
}
COUNTED_ALIAS(Type_contiguous);

int
COUNTED(Type_vector)(Count count, Count length, Count stride, MPI_Datatype oldtype,
                     MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_even_blocks(call, count, length, oldtype, &old));
  Datatype *type = datatype_vector(count, length, stride, old);
  return call_result(call, datatype_publish_made(call, LARGE_COUNTS, type, newtype));
}
COUNTED_ALIAS(Type_vector);

int
COUNTED(Type_create_hvector)(Count count, Count length, MPI_Aint stride, MPI_Datatype oldtype,
                             MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_even_blocks(call, count, length, oldtype, &old));
  Datatype *type = datatype_hvector(count, length, stride, old);
  return call_result(call, datatype_publish_made(call, LARGE_COUNTS, type, newtype));
}
COUNTED_ALIAS(Type_create_hvector);

int
COUNTED(Type_indexed)(Count count, const Count lengths[], const Count displacements[],
                      MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_listed_blocks(call, count, lengths, displacements));
  TRY(arg_datatype(call, oldtype, &old));
  Datatype *type = datatype_indexed(count, INTEGERS(lengths), INTEGERS(displacements), old);
  return call_result(call, datatype_publish_made(call, LARGE_COUNTS, type, newtype));
}
COUNTED_ALIAS(Type_indexed);

int
COUNTED(Type_create_indexed_block)(Count count, Count length, const Count displacements[],
                                   MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_even_blocks(call, count, length, oldtype, &old));
  TRY(arg_array(call, displacements, count, "array_of_displacements"));
  Datatype *type = datatype_indexed_block(count, length, INTEGERS(displacements), old);
  return call_result(call, datatype_publish_made(call, LARGE_COUNTS, type, newtype));
}
COUNTED_ALIAS(Type_create_indexed_block);

int
COUNTED(Type_create_hindexed)(Count count, const Count lengths[], const MPI_Aint displacements[],
                              MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_listed_blocks(call, count, lengths, displacements));
  TRY(arg_datatype(call, oldtype, &old));
  Datatype *type = datatype_hindexed(count, INTEGERS(lengths), displacements, old);
  return call_result(call, datatype_publish_made(call, LARGE_COUNTS, type, newtype));
}
COUNTED_ALIAS(Type_create_hindexed);

int
COUNTED(Type_create_hindexed_block)(Count count, Count length, const MPI_Aint displacements[],
                                    MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_even_blocks(call, count, length, oldtype, &old));
  TRY(arg_array(call, displacements, count, "array_of_displacements"));
  Datatype *type = datatype_hindexed_block(count, length, displacements, old);
  return call_result(call, datatype_publish_made(call, LARGE_COUNTS, type, newtype));
}
COUNTED_ALIAS(Type_create_hindexed_block);

int
COUNTED(Type_create_struct)(Count count, const Count lengths[], const MPI_Aint displacements[],
                            const MPI_Datatype types[], MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_listed_blocks(call, count, lengths, displacements));
  TRY(arg_array(call, types, count, "array_of_types"));
  g_autofree Datatype **members = g_new(Datatype *, count);
  for (Count i = 0; i < count; i++)
    TRY(arg_datatype(call, types[i], &members[i]));
  Datatype *type = datatype_struct(count, INTEGERS(lengths), displacements, members);
  return call_result(call, datatype_publish_made(call, LARGE_COUNTS, type, newtype));
}
COUNTED_ALIAS(Type_create_struct);

int
COUNTED(Type_create_resized)(MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent,
                             MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_datatype(call, oldtype, &old));
  return call_result(
      call, datatype_publish_made(call, LARGE_COUNTS, datatype_resized(old, lb, extent), newtype));
}
COUNTED_ALIAS(Type_create_resized);

#if !LARGE_COUNTS
MPI_OLD_NAME(Type_hvector, Type_create_hvector);
MPI_OLD_NAME(Type_hindexed, Type_create_hindexed);
MPI_OLD_NAME(Type_struct, Type_create_struct);
#endif
