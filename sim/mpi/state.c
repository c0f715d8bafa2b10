#include "sim/mpi/state.h"

gpointer
mpi_state_new(G_GNUC_UNUSED Process *process)
{
  MpiState *state = g_new0(MpiState, 1);
  state->last_error_class = state->last_error_code = MPI_ERR_LASTCODE;
  state->file_errhandler = errhandler_returning();
  return state;
}

void
mpi_state_free(gpointer data)
{
  MpiState *state = data;
  g_clear_pointer(&state->request_caches, g_ptr_array_unref);
  handle_table_clear(&state->handles);
  g_clear_pointer(&state->keyvals, g_hash_table_unref);
  g_clear_pointer(&state->errhandler_handles, g_hash_table_unref);
  g_clear_pointer(&state->predefined_types, g_hash_table_unref);
  g_clear_pointer(&state->allocations, g_hash_table_unref);
  g_clear_pointer(&state->error_codes, g_hash_table_unref);
  g_clear_pointer(&state->partitioned_counts, g_hash_table_unref);
  errhandler_unref(state->file_errhandler);
  info_free(state->environment);
  g_free(state);
}

GHashTable *
mpi_table(GHashTable **slot, GDestroyNotify free_value)
{
  if (*slot == NULL)
    *slot = g_hash_table_new_full(NULL, NULL, NULL, free_value);
  return *slot;
}

MpiPhase
mpi_phase(const Process *process)
{
  const MpiState *state = process->modules[MODULE_MPI].state;
  return state == NULL ? PHASE_BEFORE_INIT : state->phase;
}
