/* The epoch state machine: which calls are legal, and the state that each leads to. */
#pragma once

#include "sim/rma_protocols/window_state.h"

/* A synchronisation call. */
typedef struct {
  SyncKind kind;
  int assertions;
  int rank; /* or SYNC_ALL_TARGETS */
  gboolean exclusive;
  Group *group; /* of post and start */
} Sync;

/* If the call is legal, gives the state after it; that borrows its groups. Changes nothing. */
int epoch_transition(const Window *window, const Sync *sync, Epoch *next);
void epoch_enter(Window *window, Epoch next);
void epoch_clear(Epoch *epoch);

/* Whether an operation on that rank is legal now. Changes nothing. */
int epoch_admit_operation(const Window *window, int rank, gboolean needs_lock);
/* An operation was issued, so a fence before it did open an epoch. */
void epoch_note_operation(Window *window);
int epoch_admit_new_counters(const Window *window);
int epoch_admit_free(const Window *window);
