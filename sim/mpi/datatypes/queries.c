/* What a program may ask about a datatype. */
#include "sim/mpi/datatypes/handle.h"

int
PMPI_Type_extent(MPI_Datatype datatype, MPI_Aint *extent)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_pointer(call, extent, "extent"));
  *extent = type->extent;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_extent);

int
PMPI_Type_lb(MPI_Datatype datatype, MPI_Aint *lb)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_pointer(call, lb, "lb"));
  *lb = type->lb;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_lb);

int
PMPI_Type_ub(MPI_Datatype datatype, MPI_Aint *ub)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_pointer(call, ub, "ub"));
  *ub = type->lb + type->extent;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_ub);

int
PMPI_Type_match_size(int typeclass, int size, MPI_Datatype *datatype)
{
  BEGIN_LOCAL_CALL();
  static const struct {
    int typeclass;
    MPI_Datatype datatype;
  } sized[] = {
      {MPI_TYPECLASS_INTEGER, MPI_INTEGER1},  {MPI_TYPECLASS_INTEGER, MPI_INTEGER2},
      {MPI_TYPECLASS_INTEGER, MPI_INTEGER4},  {MPI_TYPECLASS_INTEGER, MPI_INTEGER8},
      {MPI_TYPECLASS_REAL, MPI_REAL4},        {MPI_TYPECLASS_REAL, MPI_REAL8},
      {MPI_TYPECLASS_REAL, MPI_LONG_DOUBLE},  {MPI_TYPECLASS_COMPLEX, MPI_COMPLEX8},
      {MPI_TYPECLASS_COMPLEX, MPI_COMPLEX16}, {MPI_TYPECLASS_COMPLEX, MPI_C_LONG_DOUBLE_COMPLEX},
  };
  TRY(arg_pointer(call, datatype, "datatype"));
  for (gsize i = 0; i < G_N_ELEMENTS(sized); i++) {
    if (sized[i].typeclass == typeclass && datatype_predefined(sized[i].datatype)->size == size) {
      *datatype = sized[i].datatype;
      return MPI_SUCCESS;
    }
  }
  return call_raise(call,
                    call_misuse(call, MPI_ERR_ARG, "no type of that class has %d bytes", size));
}
MPI_ALIAS(Type_match_size);

/* Only the pairs that have a name: the standard lets a library know no others. */
int
PMPI_Type_get_value_index(MPI_Datatype value_type, MPI_Datatype index_type, MPI_Datatype *pair_type)
{
  BEGIN_LOCAL_CALL();
  static const struct {
    MPI_Datatype value, index, pair;
  } pairs[] = {
      {MPI_FLOAT, MPI_INT, MPI_FLOAT_INT},
      {MPI_DOUBLE, MPI_INT, MPI_DOUBLE_INT},
      {MPI_LONG, MPI_INT, MPI_LONG_INT},
      {MPI_INT, MPI_INT, MPI_2INT},
      {MPI_SHORT, MPI_INT, MPI_SHORT_INT},
      {MPI_LONG_DOUBLE, MPI_INT, MPI_LONG_DOUBLE_INT},
      {MPI_REAL, MPI_REAL, MPI_2REAL},
      {MPI_INTEGER, MPI_INTEGER, MPI_2INTEGER},
      {MPI_DOUBLE_PRECISION, MPI_DOUBLE_PRECISION, MPI_2DOUBLE_PRECISION},
  };
  Datatype *type;
  TRY(arg_datatype(call, value_type, &type));
  TRY(arg_datatype(call, index_type, &type));
  TRY(arg_pointer(call, pair_type, "pair_type"));
  *pair_type = MPI_DATATYPE_NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
    if (pairs[i].value == value_type && pairs[i].index == index_type)
      *pair_type = pairs[i].pair;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_value_index);
