/* Attribute caching: values that a program hangs on communicators, datatypes and windows. */
#pragma once

#include "sim/runtime/process.h"

typedef enum {
  OBJECT_COMM,
  OBJECT_DATATYPE,
  OBJECT_WINDOW,
  OBJECT_FILE, /* these two have error handlers, but no attributes */
  OBJECT_SESSION,
} ObjectKind;

typedef struct Keyval Keyval;

/* An object embeds one, zeroed. */
typedef struct {
  GQueue newest_first;
  GHashTable *by_keyval; /* NULL until the first is set */
} Attributes;

/* `copy` and `delete` are the program's MPI_*_attr_functions for that kind of object. */
Keyval *keyval_new(ObjectKind kind, int number, void (*copy)(void), void (*delete)(void),
                   void *extra_state);
void keyval_unref(Keyval *keyval);
ObjectKind keyval_kind(const Keyval *keyval);
/* The program frees it. It has expired once no attribute has it either. */
void keyval_retire(Keyval *keyval);
gboolean keyval_has_expired(const Keyval *keyval);

gboolean attributes_get(const Attributes *attributes, int keyval_number, void **value);

/* These run the program's callbacks, which may call MPI, so they are for the rank's own stack.
 * `owner` is the object's handle. A callback's error is recorded as a misuse, and returned. */
int attributes_set(Process *process, Attributes *attributes, gpointer owner, Keyval *keyval,
                   void *value);
int attributes_delete(Process *process, Attributes *attributes, gpointer owner, int keyval_number);
/* For MPI_Comm_dup and the like. After an error, `to` holds what was copied before it. */
int attributes_copy(Process *process, const Attributes *from, gpointer owner, Attributes *to);
/* For MPI_Comm_free and the like, while the handle is still valid. The newest goes first. */
int attributes_delete_all(Process *process, Attributes *attributes, gpointer owner);

/* Frees what is left, and calls nothing. */
void attributes_clear(Attributes *attributes);
