/* What a program may ask about a datatype. */
#include "sim/mpi/datatypes/handle.h"

static int
arg_bounds_query(Call *call, MPI_Datatype datatype, const void *lb, const void *extent,
                 Datatype **type)
{
  PROPAGATE(arg_datatype(call, datatype, type));
  PROPAGATE(arg_pointer(call, lb, "lb"));
  return arg_pointer(call, extent, "extent");
}

int
PMPI_Type_size(MPI_Datatype datatype, int *size)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_pointer(call, size, "size"));
  *size = type->size <= G_MAXINT ? (int) type->size : MPI_UNDEFINED;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_size);

int
PMPI_Type_size_x(MPI_Datatype datatype, MPI_Count *size)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_pointer(call, size, "size"));
  *size = type->size;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_size_x);

int
PMPI_Type_get_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_bounds_query(call, datatype, lb, extent, &type));
  *lb = type->lb;
  *extent = type->extent;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_extent);

int
PMPI_Type_get_extent_x(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_bounds_query(call, datatype, lb, extent, &type));
  *lb = type->lb;
  *extent = type->extent;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_extent_x);

int
PMPI_Type_get_true_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_bounds_query(call, datatype, lb, extent, &type));
  *lb = type->true_lb;
  *extent = type->true_extent;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_true_extent);

int
PMPI_Type_get_true_extent_x(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_bounds_query(call, datatype, lb, extent, &type));
  *lb = type->true_lb;
  *extent = type->true_extent;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_true_extent_x);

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
PMPI_Type_get_envelope(MPI_Datatype datatype, int *integers, int *addresses, int *datatypes,
                       int *combiner)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_pointer(call, integers, "num_integers"));
  TRY(arg_pointer(call, addresses, "num_addresses"));
  TRY(arg_pointer(call, datatypes, "num_datatypes"));
  TRY(arg_pointer(call, combiner, "combiner"));
  const DatatypeRecipe *recipe = type->recipe;
  *integers = recipe != NULL ? (int) recipe->integers->len : 0;
  *addresses = recipe != NULL ? (int) recipe->addresses->len : 0;
  *datatypes = recipe != NULL ? (int) recipe->types->len : 0;
  *combiner = recipe != NULL ? recipe->combiner : MPI_COMBINER_NAMED;
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_envelope);

static int
arg_room(Call *call, const void *array, int room, guint needed, const char *what)
{
  PROPAGATE(REQUIRE(room >= (int) needed, MPI_ERR_ARG, "%s has room for %d, and %u are needed",
                    what, room, needed));
  return arg_array(call, array, needed, what);
}

int
PMPI_Type_get_contents(MPI_Datatype datatype, int max_integers, int max_addresses,
                       int max_datatypes, int integers[], MPI_Aint addresses[],
                       MPI_Datatype datatypes[])
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_datatype(call, datatype, &type));
  TRY(REQUIRE(!type->predefined, MPI_ERR_TYPE, "%s is predefined, and has no contents",
              type->name));
  const DatatypeRecipe *recipe = type->recipe;
  TRY(arg_room(call, integers, max_integers, recipe->integers->len, "array_of_integers"));
  TRY(arg_room(call, addresses, max_addresses, recipe->addresses->len, "array_of_addresses"));
  TRY(arg_room(call, datatypes, max_datatypes, recipe->types->len, "array_of_datatypes"));
  for (guint i = 0; i < recipe->integers->len; i++)
    integers[i] = g_array_index(recipe->integers, int, i);
  for (guint i = 0; i < recipe->addresses->len; i++)
    addresses[i] = g_array_index(recipe->addresses, MPI_Aint, i);
  for (guint i = 0; i < recipe->types->len; i++) {
    const Datatype *part = g_ptr_array_index(recipe->types, i);
    if (part->predefined)
      datatypes[i] = part->handle;
    else
      TRY(datatype_publish(call, datatype_clone(part), &datatypes[i]));
  }
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_contents);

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
