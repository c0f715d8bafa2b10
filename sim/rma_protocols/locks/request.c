/* Early request: MPI_Win_lock sends the request and returns, and operations wait for the grant.
 *
 *   LOCK ->   <- GRANT   PUT ->   UNLOCK ->   <- ACK */
#include "sim/rma_protocols/locks/locks.h"

const LockProtocol lock_request = {
    .lock = lock_queue_ask,
    .unlock = lock_queue_unlock,
    .request_if_needed = lock_queue_ask,
};
