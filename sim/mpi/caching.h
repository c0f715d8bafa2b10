/* The bodies that the attribute and error handler calls of communicators, datatypes and windows
 * share. Each checks its arguments, and returns MPI_SUCCESS or a recorded error. */
#pragma once

#include "sim/mpi/call.h"

/* The object that a call is about. */
typedef struct {
  ObjectKind kind;
  gpointer handle;
  Attributes *attributes;
} AttributeOwner;

/* Casts one of the program's callbacks for the functions below. */
#define ANY_FUNCTION(function) ((void (*)(void))(function))

int caching_create_keyval(Call *call, ObjectKind kind, void (*copy)(void), void (*delete)(void),
                          int *keyval, void *extra_state);
int caching_free_keyval(Call *call, ObjectKind kind, int *keyval);
int caching_set(Call *call, AttributeOwner owner, int keyval, void *value);
/* For the program's own keys: the caller answers for the predefined ones first. */
int caching_get(Call *call, AttributeOwner owner, int keyval, void *value, int *flag);
int caching_delete(Call *call, AttributeOwner owner, int keyval);

int errors_create_handler(Call *call, ObjectKind kind, void (*function)(void),
                          MPI_Errhandler *handle);
/* The handler is borrowed. */
int arg_errhandler_for(Call *call, ObjectKind kind, MPI_Errhandler handle, Errhandler **handler);
/* Replaces the reference in `slot`. */
int errors_set_handler(Call *call, ObjectKind kind, Errhandler **slot, MPI_Errhandler handle);
int errors_get_handler(Call *call, Errhandler *handler, MPI_Errhandler *handle);
/* Invokes the handler that the call reports to. Returns MPI_SUCCESS, if at all. */
int errors_call_handler(Call *call, int code);
