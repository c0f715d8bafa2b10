/* Drain, then barrier: each rank completes its own operations at their targets, and then all meet.
 * MPI_MODE_NOPRECEDE leaves nothing to drain; the barrier stays unless both assertions are given.
 */
#include <fencepost/protocol.h>

static void
drain_and_meet(Proto *proto, bool closes, bool opens)
{
  (void) opens;
  if (closes)
    proto_flush(proto, PROTO_ALL);
  proto_barrier(proto);
}

const Protocol fence_barrier = {.fence = drain_and_meet};
