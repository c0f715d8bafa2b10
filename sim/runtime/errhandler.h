/* Error handlers. A communicator or window holds a reference to one; NULL is MPI_ERRORS_ARE_FATAL,
 * so a zeroed object has the default. */
#pragma once

#include "sim/runtime/attributes.h"

typedef struct Errhandler Errhandler;

/* MPI_ERRORS_RETURN, shared by all ranks. */
Errhandler *errhandler_returning(void);
/* `function` is the program's MPI_Comm_errhandler_function or MPI_Win_errhandler_function. */
Errhandler *errhandler_new(ObjectKind kind, void (*function)(void));
/* Both accept NULL. */
Errhandler *errhandler_ref(Errhandler *handler);
void errhandler_unref(Errhandler *handler);

gboolean errhandler_suits(const Errhandler *handler, ObjectKind kind);

/* Handles the error that process_misuse last recorded; `owner` is the object's handle. The fatal
 * handler emits the finding and ends the run, so it returns only within a packet handler. */
void errhandler_invoke(Process *process, const Errhandler *handler, gpointer owner, int code);
