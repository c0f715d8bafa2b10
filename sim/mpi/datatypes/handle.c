#include "sim/mpi/datatypes/handle.h"

int
datatype_publish(Call *call, Datatype *type, MPI_Datatype *handle)
{
  g_autoptr(Datatype) made = type;
  PROPAGATE(arg_pointer(call, handle, "newtype"));
  PROPAGATE(REQUIRE(made != NULL, MPI_ERR_ARG, "the datatype would be larger than memory can be"));
  *handle = handle_new(call->process, HANDLE_DATATYPE, datatype_ref(made),
                       (GDestroyNotify) datatype_unref);
  datatype_set_handle(made, *handle);
  return MPI_SUCCESS;
}

int
datatype_publish_made(Call *call, gboolean large, Datatype *type, MPI_Datatype *handle)
{
  if (type != NULL)
    type->recipe->large = large;
  return datatype_publish(call, type, handle);
}

void
datatype_withdraw(Call *call, MPI_Datatype *handle)
{
  datatype_unref(handle_find(call->process, HANDLE_DATATYPE, *handle));
  handle_remove(call->process, *handle);
  *handle = MPI_DATATYPE_NULL;
}

int
PMPI_Type_commit(MPI_Datatype *datatype)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_pointer(call, datatype, "datatype"));
  TRY(arg_datatype(call, *datatype, &type));
  datatype_commit(type);
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_commit);

int
PMPI_Type_free(MPI_Datatype *datatype)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, datatype, "datatype"));
  Datatype *type;
  TRY(arg_datatype(call, *datatype, &type));
  TRY(REQUIRE(!type->predefined, MPI_ERR_TYPE, "%s is predefined, and cannot be freed",
              type->name));
  TRY(REQUIRE(handle_find(call->process, HANDLE_DATATYPE, *datatype) != NULL, MPI_ERR_TYPE,
              "the datatype has been freed"));
  TRY(attributes_delete_all(call->process, &type->attributes, *datatype));
  datatype_withdraw(call, datatype);
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_free);
