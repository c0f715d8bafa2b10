/* The lazy lock: MPI_Win_lock sends nothing. The request travels on the first operation, which is
 * kept back until the program issues another or needs it, so that it may carry the unlock too.
 *
 *   LOCK+PUT+UNLOCK ->   <- ACK */
#include "sim/rma_protocols/locks/locks.h"
#include "sim/rma_protocols/routes/routes.h"

static void
defer(Target *target)
{
  target->lock = TARGET_DEFERRED;
}

/* The target buffers it while the lock is taken. A put or get may leave the RDMA route for this,
 * but an accumulate must keep to the method that all origins use. */
static gboolean
can_carry_lock(const RmaOp *op)
{
  return footprint_is_contiguous(&op->footprint) &&
         op->footprint.length <= op->target->window->settings->rma_piggyback_size &&
         (op->route == &route_message || op->uses == 0);
}

static void
request_if_needed(Target *target)
{
  RmaOp *first = g_queue_peek_head(&target->unsent);
  if (first == NULL && target->ending == 0)
    return;
  if (first == NULL || !can_carry_lock(first)) {
    lock_queue_ask(target);
  } else if (target->unsent.length > 1 || target->hurried || target->ending != 0) {
    first->route = &route_message;
    lock_note_requested(target);
    target_issue_next(target, lock_queue_flags(target));
  }
}

const LockProtocol lock_piggyback = {
    .lock = defer,
    .unlock = lock_queue_unlock,
    .request_if_needed = request_if_needed,
    .piggybacks = TRUE,
};
