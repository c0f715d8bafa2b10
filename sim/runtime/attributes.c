#include "sim/runtime/attributes.h"

#include <mpi.h>

struct Keyval {
  ObjectKind kind;
  int number;
  void (*copy)(void);
  void (*delete)(void);
  void *extra_state;
  int attributes;
  gboolean retired;
};

typedef struct {
  GList link;
  Keyval *keyval;
  void *value;
  gboolean deleting; /* its delete callback is running, and may come back to the same object */
} Attribute;

Keyval *
keyval_new(ObjectKind kind, int number, void (*copy)(void), void (*delete)(void), void *extra_state)
{
  Keyval value = {kind, number, copy, delete, extra_state, 0, FALSE};
  return g_rc_box_dup(sizeof value, &value);
}

void
keyval_unref(Keyval *keyval)
{
  g_rc_box_release(keyval);
}

ObjectKind
keyval_kind(const Keyval *keyval)
{
  return keyval->kind;
}

void
keyval_retire(Keyval *keyval)
{
  keyval->retired = TRUE;
}

gboolean
keyval_has_expired(const Keyval *keyval)
{
  return keyval->retired && keyval->attributes == 0;
}

static void
prepend(Attributes *attributes, Keyval *keyval, void *value)
{
  Attribute *attribute = g_new(Attribute, 1);
  *attribute =
      (Attribute){.link.data = attribute, .keyval = g_rc_box_acquire(keyval), .value = value};
  keyval->attributes++;
  g_queue_push_head_link(&attributes->newest_first, &attribute->link);
  if (attributes->by_keyval == NULL)
    attributes->by_keyval = g_hash_table_new(NULL, NULL);
  g_hash_table_insert(attributes->by_keyval, GINT_TO_POINTER(keyval->number), attribute);
}

static Attribute *
find(const Attributes *attributes, int keyval_number)
{
  if (attributes->by_keyval == NULL)
    return NULL;
  return g_hash_table_lookup(attributes->by_keyval, GINT_TO_POINTER(keyval_number));
}

static void
drop(Attributes *attributes, Attribute *attribute)
{
  g_queue_unlink(&attributes->newest_first, &attribute->link);
  /* A delete callback may have set its own key anew. */
  if (find(attributes, attribute->keyval->number) == attribute)
    g_hash_table_remove(attributes->by_keyval, GINT_TO_POINTER(attribute->keyval->number));
  attribute->keyval->attributes--;
  keyval_unref(attribute->keyval);
  g_free(attribute);
}

static int
callback_result(Process *process, int code, const char *which, const Keyval *keyval)
{
  if (code == MPI_SUCCESS)
    return code;
  return process_misuse(process, code, RULE_ARGUMENT,
                        "the %s callback of attribute key %d returned the error %d", which,
                        keyval->number, code);
}

/* The callbacks of the three kinds differ only in the type of the pointer that is the handle. */
static int
run_delete(Process *process, const Attribute *attribute, gpointer owner)
{
  const Keyval *keyval = attribute->keyval;
  MPI_Comm_delete_attr_function *delete = (MPI_Comm_delete_attr_function *) keyval->delete;
  if (delete == MPI_COMM_NULL_DELETE_FN)
    return MPI_SUCCESS;
  process_running = process;
  const int code = delete (owner, keyval->number, attribute->value, keyval->extra_state);
  return callback_result(process, code, "delete", keyval);
}

static int
run_copy(Process *process, const Attribute *attribute, gpointer owner, Attributes *to)
{
  Keyval *keyval = attribute->keyval;
  MPI_Comm_copy_attr_function *copy = (MPI_Comm_copy_attr_function *) keyval->copy;
  void *value = attribute->value;
  int wanted = copy == MPI_COMM_DUP_FN;
  int code = MPI_SUCCESS;
  if (copy != MPI_COMM_DUP_FN && copy != MPI_COMM_NULL_COPY_FN) {
    process_running = process;
    code = copy(owner, keyval->number, keyval->extra_state, attribute->value, &value, &wanted);
  }
  if (code == MPI_SUCCESS && wanted)
    prepend(to, keyval, value);
  return callback_result(process, code, "copy", keyval);
}

gboolean
attributes_get(const Attributes *attributes, int keyval_number, void **value)
{
  const Attribute *attribute = find(attributes, keyval_number);
  if (attribute != NULL)
    *value = attribute->value;
  return attribute != NULL;
}

int
attributes_set(Process *process, Attributes *attributes, gpointer owner, Keyval *keyval,
               void *value)
{
  g_rc_box_acquire(keyval); /* the delete callback may free the key */
  const int error = attributes_delete(process, attributes, owner, keyval->number);
  if (error == MPI_SUCCESS)
    prepend(attributes, keyval, value);
  keyval_unref(keyval);
  return error;
}

static int
delete_attribute(Process *process, Attributes *attributes, gpointer owner, Attribute *attribute)
{
  attribute->deleting = TRUE;
  const int error = run_delete(process, attribute, owner);
  attribute->deleting = FALSE;
  if (error == MPI_SUCCESS)
    drop(attributes, attribute);
  return error;
}

int
attributes_delete(Process *process, Attributes *attributes, gpointer owner, int keyval_number)
{
  Attribute *attribute = find(attributes, keyval_number);
  if (attribute == NULL || attribute->deleting)
    return MPI_SUCCESS;
  return delete_attribute(process, attributes, owner, attribute);
}

int
attributes_copy(Process *process, const Attributes *from, gpointer owner, Attributes *to)
{
  /* A snapshot, since a callback may change `from`. Making it turns the order round. */
  Attributes oldest_first = {0};
  for (const GList *link = from->newest_first.head; link != NULL; link = link->next) {
    const Attribute *attribute = link->data;
    prepend(&oldest_first, attribute->keyval, attribute->value);
  }
  int error = MPI_SUCCESS;
  for (const GList *link = oldest_first.newest_first.head; link != NULL && error == MPI_SUCCESS;
       link = link->next)
    error = run_copy(process, link->data, owner, to);
  attributes_clear(&oldest_first);
  return error;
}

int
attributes_delete_all(Process *process, Attributes *attributes, gpointer owner)
{
  int error = MPI_SUCCESS;
  while (error == MPI_SUCCESS && attributes->newest_first.head != NULL) {
    Attribute *newest = attributes->newest_first.head->data;
    if (newest->deleting)
      return process_misuse(process, MPI_ERR_OTHER, RULE_ARGUMENT,
                            "an attribute's delete callback frees the object that it is on");
    error = delete_attribute(process, attributes, owner, newest);
  }
  return error;
}

void
attributes_clear(Attributes *attributes)
{
  while (attributes->newest_first.head != NULL)
    drop(attributes, attributes->newest_first.head->data);
  g_clear_pointer(&attributes->by_keyval, g_hash_table_unref);
}
