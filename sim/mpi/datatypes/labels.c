/* What a program hangs on a datatype: its name and its attributes. */
#include "sim/mpi/caching.h"
#include "sim/mpi/datatypes/handle.h"
#include "sim/mpi/state.h"

/* A predefined type is shared by all ranks, so each keeps these beside it. */
typedef struct {
  char *name;
  Attributes attributes;
} OwnLabels;

typedef struct {
  Datatype *type;
  char **name;
  AttributeOwner owner;
} Labelled;

static void
own_labels_free(gpointer data)
{
  OwnLabels *labels = data;
  attributes_clear(&labels->attributes);
  g_free(labels->name);
  g_free(labels);
}

static OwnLabels *
own_labels(Call *call, const Datatype *type)
{
  GHashTable *table = mpi_table(&mpi_state(call->process)->predefined_types, own_labels_free);
  OwnLabels *labels = g_hash_table_lookup(table, type->handle);
  if (labels == NULL) {
    labels = g_new0(OwnLabels, 1);
    labels->name = g_strdup(type->name);
    g_hash_table_insert(table, type->handle, labels);
  }
  return labels;
}

static int
arg_labelled(Call *call, MPI_Datatype handle, Labelled *labelled)
{
  Datatype *type;
  PROPAGATE(arg_datatype(call, handle, &type));
  OwnLabels *own = type->predefined ? own_labels(call, type) : NULL;
  *labelled =
      (Labelled){type,
                 own != NULL ? &own->name : &type->name,
                 {OBJECT_DATATYPE, handle, own != NULL ? &own->attributes : &type->attributes}};
  return MPI_SUCCESS;
}

int
PMPI_Type_set_name(MPI_Datatype datatype, const char *name)
{
  BEGIN_LOCAL_CALL();
  Labelled labelled;
  TRY(arg_labelled(call, datatype, &labelled));
  TRY(arg_pointer(call, name, "type_name"));
  g_free(*labelled.name);
  *labelled.name = object_name_new(name);
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_set_name);

int
PMPI_Type_get_name(MPI_Datatype datatype, char *name, int *length)
{
  BEGIN_LOCAL_CALL();
  Labelled labelled = {.name = &(char *){"MPI_DATATYPE_NULL"}};
  if (datatype != MPI_DATATYPE_NULL)
    TRY(arg_labelled(call, datatype, &labelled));
  TRY(arg_pointer(call, name, "type_name"));
  TRY(arg_pointer(call, length, "resultlen"));
  *length = string_out(name, MPI_MAX_OBJECT_NAME, *labelled.name != NULL ? *labelled.name : "");
  return MPI_SUCCESS;
}
MPI_ALIAS(Type_get_name);

int
PMPI_Type_dup(MPI_Datatype oldtype, MPI_Datatype *newtype)
{
  BEGIN_LOCAL_CALL();
  Labelled old;
  TRY(arg_labelled(call, oldtype, &old));
  Datatype *type = datatype_dup(old.type);
  TRY(datatype_publish(call, type, newtype));
  const int error =
      attributes_copy(call->process, old.owner.attributes, oldtype, &type->attributes);
  if (error != MPI_SUCCESS) {
    attributes_delete_all(call->process, &type->attributes, *newtype);
    datatype_withdraw(call, newtype);
  }
  return call_result(call, error);
}
MPI_ALIAS(Type_dup);

int
PMPI_Type_create_keyval(MPI_Type_copy_attr_function *copy_fn,
                        MPI_Type_delete_attr_function *delete_fn, int *keyval, void *extra_state)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, caching_create_keyval(call, OBJECT_DATATYPE, ANY_FUNCTION(copy_fn),
                                                 ANY_FUNCTION(delete_fn), keyval, extra_state));
}
MPI_ALIAS(Type_create_keyval);

int
PMPI_Type_free_keyval(int *keyval)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, caching_free_keyval(call, OBJECT_DATATYPE, keyval));
}
MPI_ALIAS(Type_free_keyval);

int
PMPI_Type_set_attr(MPI_Datatype datatype, int keyval, void *value)
{
  BEGIN_LOCAL_CALL();
  Labelled labelled;
  TRY(arg_labelled(call, datatype, &labelled));
  return call_result(call, caching_set(call, labelled.owner, keyval, value));
}
MPI_ALIAS(Type_set_attr);

int
PMPI_Type_get_attr(MPI_Datatype datatype, int keyval, void *value, int *flag)
{
  BEGIN_LOCAL_CALL();
  Labelled labelled;
  TRY(arg_labelled(call, datatype, &labelled));
  return call_result(call, caching_get(call, labelled.owner, keyval, value, flag));
}
MPI_ALIAS(Type_get_attr);

int
PMPI_Type_delete_attr(MPI_Datatype datatype, int keyval)
{
  BEGIN_LOCAL_CALL();
  Labelled labelled;
  TRY(arg_labelled(call, datatype, &labelled));
  return call_result(call, caching_delete(call, labelled.owner, keyval));
}
MPI_ALIAS(Type_delete_attr);
