/* MPI_Win_fence, and the protocols that rma.fence chooses between. */
#pragma once

#include "sim/rma_protocols/target.h"

typedef struct {
  /* Ends the epoch before, unless `closes` is false, and lets the next begin, unless `opens` is.
   * They are never both false. Blocks. */
  void (*run)(Window *window, gboolean closes, gboolean opens);
} FenceProtocol;

extern const FenceProtocol fence_counts, fence_barrier;

void fence_run(Window *window, const Sync *sync);
/* Blocks until a barrier that the last fence left running is over. */
void fence_await_barrier(Window *window);
/* Keeps a message from a rank that has left the fence in which this rank still awaits operations,
 * so that it cannot pass them. */
gboolean fence_holds_back(Window *window, const WireMessage *message);
