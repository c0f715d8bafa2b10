/* The constructors that list their blocks. */
#include "sim/mpi/datatypes/handle.h"

static int
arg_length(Call *call, int length)
{
  return REQUIRE(length >= 0, MPI_ERR_ARG, "a block length is %d", length);
}

static int
arg_even_blocks(Call *call, int count, int length, MPI_Datatype oldtype, Datatype **old)
{
  PROPAGATE(arg_count(call, count));
  PROPAGATE(arg_length(call, length));
  return arg_datatype(call, oldtype, old);
}

static int
arg_listed_blocks(Call *call, int count, const int *lengths, const void *displacements)
{
  PROPAGATE(arg_count(call, count));
  PROPAGATE(arg_array(call, lengths, count, "array_of_blocklengths"));
  for (int i = 0; i < count; i++)
    PROPAGATE(arg_length(call, lengths[i]));
  return arg_array(call, displacements, count, "array_of_displacements");
}

int
PMPI_Type_contiguous(int count, MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_count(call, count));
  TRY(arg_datatype(call, oldtype, &old));
  return call_result(call, datatype_publish(call, datatype_contiguous(count, old), newtype));
}
MPI_ALIAS(Type_contiguous);

int
PMPI_Type_vector(int count, int length, int stride, MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_even_blocks(call, count, length, oldtype, &old));
  Datatype *type = datatype_vector(count, length, stride, old);
  return call_result(call, datatype_publish(call, type, newtype));
}
MPI_ALIAS(Type_vector);

int
PMPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype oldtype,
                         MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_even_blocks(call, count, length, oldtype, &old));
  Datatype *type = datatype_hvector(count, length, stride, old);
  return call_result(call, datatype_publish(call, type, newtype));
}
MPI_ALIAS(Type_create_hvector);
MPI_OLD_NAME(Type_hvector, Type_create_hvector);

int
PMPI_Type_indexed(int count, const int lengths[], const int displacements[], MPI_Datatype oldtype,
                  MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_listed_blocks(call, count, lengths, displacements));
  TRY(arg_datatype(call, oldtype, &old));
  Datatype *type = datatype_indexed(count, lengths, displacements, old);
  return call_result(call, datatype_publish(call, type, newtype));
}
MPI_ALIAS(Type_indexed);

int
PMPI_Type_create_indexed_block(int count, int length, const int displacements[],
                               MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_even_blocks(call, count, length, oldtype, &old));
  TRY(arg_array(call, displacements, count, "array_of_displacements"));
  Datatype *type = datatype_indexed_block(count, length, displacements, old);
  return call_result(call, datatype_publish(call, type, newtype));
}
MPI_ALIAS(Type_create_indexed_block);

int
PMPI_Type_create_hindexed(int count, const int lengths[], const MPI_Aint displacements[],
                          MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_listed_blocks(call, count, lengths, displacements));
  TRY(arg_datatype(call, oldtype, &old));
  Datatype *type = datatype_hindexed(count, lengths, displacements, old);
  return call_result(call, datatype_publish(call, type, newtype));
}
MPI_ALIAS(Type_create_hindexed);
MPI_OLD_NAME(Type_hindexed, Type_create_hindexed);

int
PMPI_Type_create_hindexed_block(int count, int length, const MPI_Aint displacements[],
                                MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_even_blocks(call, count, length, oldtype, &old));
  TRY(arg_array(call, displacements, count, "array_of_displacements"));
  Datatype *type = datatype_hindexed_block(count, length, displacements, old);
  return call_result(call, datatype_publish(call, type, newtype));
}
MPI_ALIAS(Type_create_hindexed_block);

int
PMPI_Type_create_struct(int count, const int lengths[], const MPI_Aint displacements[],
                        const MPI_Datatype types[], MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_listed_blocks(call, count, lengths, displacements));
  TRY(arg_array(call, types, count, "array_of_types"));
  g_autofree Datatype **members = g_new(Datatype *, count);
  for (int i = 0; i < count; i++)
    TRY(arg_datatype(call, types[i], &members[i]));
  Datatype *type = datatype_struct(count, lengths, displacements, members);
  return call_result(call, datatype_publish(call, type, newtype));
}
MPI_ALIAS(Type_create_struct);
MPI_OLD_NAME(Type_struct, Type_create_struct);

int
PMPI_Type_create_resized(MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Datatype *old;
  TRY(arg_datatype(call, oldtype, &old));
  return call_result(call, datatype_publish(call, datatype_resized(old, lb, extent), newtype));
}
MPI_ALIAS(Type_create_resized);
