/* Error handlers. An object holds a reference to one; NULL is MPI_ERRORS_ARE_FATAL,
 * so a zeroed object has the default. */
#pragma once

#include "sim/runtime/attributes.h"

typedef struct Errhandler Errhandler;

/* MPI_ERRORS_RETURN and MPI_ERRORS_ABORT, shared by all ranks. The second ends the whole run. */
Errhandler *errhandler_returning(void);
Errhandler *errhandler_aborting(void);
/* `function` is the program's MPI_*_errhandler_function for that kind of object. */
Errhandler *errhandler_new(ObjectKind kind, void (*function)(void));
/* Both accept NULL. */
Errhandler *errhandler_ref(Errhandler *handler);
void errhandler_unref(Errhandler *handler);

gboolean errhandler_suits(const Errhandler *handler, ObjectKind kind);

/* Handles the error that process_misuse last recorded; `owner` is the object's handle. The fatal
 * handler emits the finding and ends the run, so it returns only within a packet handler. */
void errhandler_invoke(Process *process, const Errhandler *handler, gpointer owner, int code);
