/* What the entry points keep for a rank. Each table is made when it is first needed. */
#pragma once

#include "sim/runtime/errhandler.h"
#include "sim/runtime/info.h"
#include "sim/runtime/process.h"

#include <mpi.h>

typedef enum {
  PHASE_BEFORE_INIT,
  PHASE_RUNNING,
  PHASE_FINALIZED,
} MpiPhase;

typedef struct {
  struct HandleSlot *slots;
  guint32 used, capacity;
  guint32 first_free; /* its index plus one, or 0 */
} HandleTable;

/* What an MPI_Session names. */
typedef struct {
  Errhandler *errhandler;
  int thread_level;
} Session;

typedef struct {
  MpiPhase phase; /* of the world model */
  int thread_level;
  int open_sessions;
  int timed_depth; /* the CALL_TIMED frames that are open */
  HandleTable handles;
  guint64 arrays_checked;    /* arrays of requests, so that each has a number */
  GPtrArray *request_caches; /* of the latest such arrays */
  GHashTable *keyvals;       /* by number */
  int last_keyval;
  GHashTable *errhandler_handles; /* by Errhandler */
  GHashTable *predefined_types;   /* this rank's names and attributes for them, by handle */
  GHashTable *allocations;        /* of MPI_Alloc_mem */
  GHashTable *partitioned_counts; /* how many such requests have been made, by what they match */
  GHashTable *error_codes;        /* the program's own, by number */
  int last_error_class, last_error_code;
  Info *environment;
  Errhandler *file_errhandler; /* of MPI_FILE_NULL, which new files inherit */
} MpiState;

gpointer mpi_state_new(Process *process);
void mpi_state_free(gpointer state);

static inline MpiState *
mpi_state(Process *process)
{
  return process_module(process, MODULE_MPI, mpi_state_new, mpi_state_free);
}

static inline gboolean
mpi_is_usable(const MpiState *state)
{
  return state->phase == PHASE_RUNNING || state->open_sessions > 0;
}

/* The table in `slot`, keyed by pointer or integer. */
GHashTable *mpi_table(GHashTable **slot, GDestroyNotify free_value);

/* Destroys the objects that are left. */
void handle_table_clear(HandleTable *table);

/* For a launcher, which may want to know whether a rank ended without MPI_Finalize. */
MpiPhase mpi_phase(const Process *process);
/* Whether the address is one that MPI_Alloc_mem gave, and MPI_Free_mem has yet to take. */
gboolean mpi_has_allocated(const Process *process, const void *address);
