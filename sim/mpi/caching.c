#include "sim/mpi/caching.h"

#include "sim/mpi/arguments.h"
#include "sim/mpi/state.h"

/* Above the predefined keys. No number is used twice, so a stale one is always an error. */
#define FIRST_KEYVAL 1024

static const char *const kind_names[] = {
    [OBJECT_COMM] = "communicators",
    [OBJECT_DATATYPE] = "datatypes",
    [OBJECT_WINDOW] = "windows",
};

static GHashTable *
keyvals(Call *call)
{
  return mpi_table(&mpi_state(call->process)->keyvals, (GDestroyNotify) keyval_unref);
}

static int
arg_keyval(Call *call, ObjectKind kind, int number, Keyval **keyval)
{
  *keyval = g_hash_table_lookup(keyvals(call), GINT_TO_POINTER(number));
  PROPAGATE(REQUIRE(number < MPI_TAG_UB || number > MPIX_WIN_NOTIFICATION_VALUE_UB, MPI_ERR_KEYVAL,
                    "the attribute key is a predefined one, which this call does not take"));
  if (*keyval == NULL || keyval_has_expired(*keyval))
    return arg_bad_handle(call, MPI_ERR_KEYVAL, "attribute key",
                          number == MPI_KEYVAL_INVALID ? "MPI_KEYVAL_INVALID" : NULL);
  return REQUIRE(keyval_kind(*keyval) == kind, MPI_ERR_KEYVAL,
                 "the attribute key is for %s, not %s", kind_names[keyval_kind(*keyval)],
                 kind_names[kind]);
}

int
caching_create_keyval(Call *call, ObjectKind kind, void (*copy)(void), void (*delete)(void),
                      int *keyval, void *extra_state)
{
  PROPAGATE(arg_pointer(call, keyval, "keyval"));
  *keyval = FIRST_KEYVAL + mpi_state(call->process)->last_keyval++;
  g_hash_table_insert(keyvals(call), GINT_TO_POINTER(*keyval),
                      keyval_new(kind, *keyval, copy, delete, extra_state));
  return MPI_SUCCESS;
}

int
caching_free_keyval(Call *call, ObjectKind kind, int *keyval)
{
  Keyval *found;
  PROPAGATE(arg_pointer(call, keyval, "keyval"));
  PROPAGATE(arg_keyval(call, kind, *keyval, &found));
  keyval_retire(found);
  if (keyval_has_expired(found))
    g_hash_table_remove(keyvals(call), GINT_TO_POINTER(*keyval));
  *keyval = MPI_KEYVAL_INVALID;
  return MPI_SUCCESS;
}

int
caching_set(Call *call, AttributeOwner owner, int keyval, void *value)
{
  Keyval *found;
  PROPAGATE(arg_keyval(call, owner.kind, keyval, &found));
  return attributes_set(call->process, owner.attributes, owner.handle, found, value);
}

int
caching_get(Call *call, AttributeOwner owner, int keyval, void *value, int *flag)
{
  Keyval *found;
  PROPAGATE(arg_keyval(call, owner.kind, keyval, &found));
  PROPAGATE(arg_pointer(call, value, "attribute_val"));
  PROPAGATE(arg_pointer(call, flag, "flag"));
  *flag = attributes_get(owner.attributes, keyval, value);
  return MPI_SUCCESS;
}

int
caching_delete(Call *call, AttributeOwner owner, int keyval)
{
  Keyval *found;
  PROPAGATE(arg_keyval(call, owner.kind, keyval, &found));
  return attributes_delete(call->process, owner.attributes, owner.handle, keyval);
}
