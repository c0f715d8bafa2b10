/* Drain, then barrier: each rank completes its own operations at their targets, and then all meet.
 * MPI_MODE_NOPRECEDE leaves nothing to drain; the barrier stays unless both assertions are given.
 */
#include "sim/rma_protocols/fence/fence.h"

static void
drain_and_meet(Window *window, gboolean closes, G_GNUC_UNUSED gboolean opens)
{
  if (closes)
    targets_flush(window);
  window_conclude(window_barrier(window));
}

const FenceProtocol fence_barrier = {.run = drain_and_meet};
