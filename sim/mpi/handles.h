/* A rank's handles. Each names a slot and that slot's generation, so one that is null, freed, of
 * another kind or garbage is simply not found. Predefined handles are not in the table. */
#pragma once

#include "sim/runtime/process.h"

#include <mpi.h>

typedef enum {
  HANDLE_NONE,
  HANDLE_COMM,
  HANDLE_GROUP,
  HANDLE_DATATYPE,
  HANDLE_OP,
  HANDLE_INFO,
  HANDLE_ERRHANDLER,
  HANDLE_REQUEST,
  HANDLE_MESSAGE,
  HANDLE_WINDOW,
  HANDLE_FILE,
  HANDLE_SESSION,
  HANDLE_TOOL_CVAR,
  HANDLE_TOOL_PVAR,
  HANDLE_TOOL_SESSION,
} HandleKind;

/* `destroy` (may be NULL) gets the object if the handle still exists when the process is freed,
 * before the modules below MODULE_MPI are. It must not use the table. */
gpointer handle_new(Process *process, HandleKind kind, gpointer object, GDestroyNotify destroy);
/* NULL if the handle names no such object. */
gpointer handle_find(const Process *process, HandleKind kind, gconstpointer handle);
/* Forgets a valid handle, and leaves its object to the caller. */
void handle_remove(Process *process, gconstpointer handle);

/* The session that a valid handle comes from, or NULL. */
MPI_Session handle_session(const Process *process, gconstpointer handle);
void handle_set_session(Process *process, gconstpointer handle, MPI_Session session);

/* Tell the observers what the program has yet to free. handle_new and handle_remove do so
 * themselves, but for requests and MPI_T's handles. `bytes` is for memory. */
void handle_announce(Process *process, gconstpointer handle, gsize bytes);
void handle_announce_freed(Process *process, gconstpointer handle);

MPI_Fint handle_to_integer(gconstpointer handle);
gpointer handle_from_integer(const Process *process, MPI_Fint integer);
