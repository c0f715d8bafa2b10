/* Early request: MPI_Win_lock sends the request and returns, and operations wait for the grant.
 *
 *   LOCK ->   <- GRANT   PUT ->   UNLOCK ->   <- ACK */
#include "sim/rma_protocols/locks/queue.h"

const Protocol lock_request = {
    .capabilities = PROTO_NONBLOCKING,
    .state_size = sizeof(LockQueue),
    .lock = lock_queue_lock,
    .unlock = lock_queue_unlock,
    .on_request = lock_queue_on_request,
    .on_release = lock_queue_on_release,
};
