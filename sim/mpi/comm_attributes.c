/* Attributes of communicators, under their names of MPI-2 and their deprecated ones. */
#include "sim/mpi/arguments.h"
#include "sim/mpi/caching.h"
#include "sim/mpi/communicators.h"
#include "sim/mpi/state.h"

static int
arg_owner(Call *call, MPI_Comm handle, AttributeOwner *owner)
{
  Comm *comm;
  PROPAGATE(arg_comm_even_if_pending(call, handle, &comm));
  *owner = (AttributeOwner){OBJECT_COMM, handle, &comm->attributes};
  return MPI_SUCCESS;
}

/* NULL unless the key is a predefined one. */
static const int *
predefined_attribute(Process *process, int keyval)
{
  static const int largest_tag = G_MAXINT, every_rank = MPI_ANY_SOURCE, no_rank = MPI_PROC_NULL,
                   yes = 1, first_application = 0;
  switch (keyval) {
  case MPI_TAG_UB:
    return &largest_tag;
  case MPI_IO:
    return &every_rank;
  case MPI_HOST:
    return &no_rank;
  case MPI_WTIME_IS_GLOBAL:
    return &yes;
  case MPI_APPNUM:
    return &first_application;
  case MPI_UNIVERSE_SIZE:
    return &process->size;
  case MPI_LASTUSEDCODE:
    return &mpi_state(process)->last_error_class;
  default:
    return NULL;
  }
}

static int
get_attribute(Call *call, MPI_Comm comm, int keyval, void *value, int *flag)
{
  AttributeOwner owner;
  PROPAGATE(arg_owner(call, comm, &owner));
  const int *predefined = predefined_attribute(call->process, keyval);
  if (predefined == NULL)
    return caching_get(call, owner, keyval, value, flag);
  PROPAGATE(arg_pointer(call, value, "attribute_val"));
  PROPAGATE(arg_pointer(call, flag, "flag"));
  *(const int **) value = predefined;
  *flag = TRUE;
  return MPI_SUCCESS;
}

static int
set_attribute(Call *call, MPI_Comm comm, int keyval, void *value)
{
  AttributeOwner owner;
  PROPAGATE(arg_owner(call, comm, &owner));
  return caching_set(call, owner, keyval, value);
}

static int
delete_attribute(Call *call, MPI_Comm comm, int keyval)
{
  AttributeOwner owner;
  PROPAGATE(arg_owner(call, comm, &owner));
  return caching_delete(call, owner, keyval);
}

int
PMPI_Comm_create_keyval(MPI_Comm_copy_attr_function *copy_fn,
                        MPI_Comm_delete_attr_function *delete_fn, int *keyval, void *extra_state)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, caching_create_keyval(call, OBJECT_COMM, ANY_FUNCTION(copy_fn),
                                                 ANY_FUNCTION(delete_fn), keyval, extra_state));
}
MPI_ALIAS(Comm_create_keyval);

int
PMPI_Comm_free_keyval(int *keyval)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, caching_free_keyval(call, OBJECT_COMM, keyval));
}
MPI_ALIAS(Comm_free_keyval);

int
PMPI_Comm_set_attr(MPI_Comm comm, int keyval, void *value)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, set_attribute(call, comm, keyval, value));
}
MPI_ALIAS(Comm_set_attr);

int
PMPI_Comm_get_attr(MPI_Comm comm, int keyval, void *value, int *flag)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, get_attribute(call, comm, keyval, value, flag));
}
MPI_ALIAS(Comm_get_attr);

int
PMPI_Comm_delete_attr(MPI_Comm comm, int keyval)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, delete_attribute(call, comm, keyval));
}
MPI_ALIAS(Comm_delete_attr);

int
PMPI_Keyval_create(MPI_Copy_function *copy_fn, MPI_Delete_function *delete_fn, int *keyval,
                   void *extra_state)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, caching_create_keyval(call, OBJECT_COMM, ANY_FUNCTION(copy_fn),
                                                 ANY_FUNCTION(delete_fn), keyval, extra_state));
}
MPI_ALIAS(Keyval_create);

int
PMPI_Keyval_free(int *keyval)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, caching_free_keyval(call, OBJECT_COMM, keyval));
}
MPI_ALIAS(Keyval_free);

int
PMPI_Attr_put(MPI_Comm comm, int keyval, void *value)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, set_attribute(call, comm, keyval, value));
}
MPI_ALIAS(Attr_put);

int
PMPI_Attr_get(MPI_Comm comm, int keyval, void *value, int *flag)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, get_attribute(call, comm, keyval, value, flag));
}
MPI_ALIAS(Attr_get);

int
PMPI_Attr_delete(MPI_Comm comm, int keyval)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, delete_attribute(call, comm, keyval));
}
MPI_ALIAS(Attr_delete);
