/* Notification counters: a notified operation raises one at its target once it has taken effect. */
#pragma once

#include "sim/rma_protocols/window_state.h"

#define COUNTERS_LIMIT 65536

/* Replaces this rank's counters with so many that are zero. None may be awaited. */
void counters_renew(Window *window, int count);
gboolean counters_are_awaited(const Window *window);

/* How many a rank has, and MPIX_ERR_RMA_NOTIFICATION unless the index is one of them. */
int counters_at(const Window *window, int rank);
int counter_check(const Window *window, int rank, int index);

/* For the current operation: in a handler at its target, or from its origin by a NIC atomic. That
 * keeps its order among the origin's packets. */
void counter_raise(Window *window, int index);
void counter_raise_at(Window *window, int rank, int index, Callback done);

/* Polls, and gives the value. */
gint64 counter_read(Window *window, int index, gboolean resets);
/* A request that is complete once the counter has reached the threshold. */
Request *counter_await(Window *window, int index, gint64 threshold);
