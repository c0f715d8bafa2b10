/* The program's communication calls: put, get and the accumulates. */
#pragma once

#include "sim/rma_protocols/window_state.h"

/* Each buffer is sound by itself, and the op suits the target's type. A get has only a result. */
typedef struct {
  RmaKind kind;
  TypedBuffer origin, result, compare; /* zeroed where unused */
  Op *op;
  int rank; /* may be MPI_PROC_NULL */
  MPI_Aint displacement;
  gint64 target_count;
  Datatype *target_type;
  gboolean notifies;
  int counter;
} RmaCall;

/* Checks the call against the window and its epoch, and starts it. With a `request`, gives one
 * that completes with the operation's local completion. An illegal call has no effect. */
int window_access(Window *window, const RmaCall *call, Request **request);

/* MPI_ERR_RANK unless it is a rank of the window or MPI_PROC_NULL. */
int window_check_rank(const Window *window, int rank);
