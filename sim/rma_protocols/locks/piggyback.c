/* The lazy lock: MPI_Win_lock sends nothing. The request travels on the first operation, which is
 * kept back until the program issues another or needs it, so that it may carry the unlock too.
 *
 *   LOCK+PUT+UNLOCK ->   <- ACK */
#include "sim/rma_protocols/locks/queue.h"

static bool
can_wait(size_t operations, bool first_can_carry_request)
{
  return operations == 1 && first_can_carry_request;
}

const Protocol lock_piggyback = {
    .capabilities = PROTO_NONBLOCKING | PROTO_PIGGYBACKS,
    .state_size = sizeof(LockQueue),
    .lock = lock_queue_lock,
    .unlock = lock_queue_unlock,
    .can_wait = can_wait,
    .on_request = lock_queue_on_request,
    .on_release = lock_queue_on_release,
};
