/* NIC atomics on a rank's words, and the pauses between attempts at them. */
#pragma once

#include "sim/rma_protocols/window_state.h"

/* The word counts among all of Window.words. `retries` says that it undoes or repeats an attempt
 * that failed. Without `old` there is no reply, and `done` is empty. */
void atomic_start(Window *window, const ProtoAtomic *atomic, gboolean retries, guint64 *old,
                  Callback done);

/* Runs `then` when it is time to try again, after so many failures in a row. */
void backoff_start(Window *window, gint64 failures, Callback then);
