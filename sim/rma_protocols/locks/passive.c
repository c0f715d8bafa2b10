#include "sim/rma_protocols/locks/locks.h"

static const LockProtocol *const protocols[] = {
    [RMA_LOCK_PIGGYBACK] = &lock_piggyback,
    [RMA_LOCK_REQUEST] = &lock_request,
    [RMA_LOCK_ATOMIC] = &lock_atomic,
    [RMA_LOCK_MCS] = &lock_mcs,
};

const LockProtocol *
lock_protocol(const Window *window)
{
  return protocols[window->settings->rma_lock];
}

/* ---- Events and counters ---- */

void
lock_announce(Window *window, LockChange change, int origin, int target, gboolean exclusive)
{
  if (!events_wanted(window->endpoint->events, EVENT_LOCK))
    return;
  Event event = endpoint_event(window->endpoint, EVENT_LOCK);
  const int world = target == SYNC_ALL_TARGETS ? target : window_world_rank(window, target);
  event.rank = window_world_rank(window, origin);
  event.lock = (LockEvent){window->id, change, world, exclusive};
  events_emit(window->endpoint->events, &event);
}

void
lock_note_requested(Target *target)
{
  Window *window = target->window;
  target->lock = TARGET_REQUESTED;
  target->lock_requested = transport_now(window->endpoint);
  lock_announce(window, LOCK_REQUESTED, window->comm->rank, target->rank, target->exclusive);
}

void
lock_note_held(Target *target)
{
  Window *window = target->window;
  target->lock = TARGET_HELD;
  window->process->counters.lock_wait += transport_now(window->endpoint) - target->lock_requested;
}

/* ---- The calls ---- */

Target *
lock_use_target(Window *window, int rank)
{
  Target *target = target_use(window, rank);
  if (window->held.lock_on_use && target->lock == TARGET_UNLOCKED) {
    target->lock = TARGET_DEFERRED;
    target->exclusive = FALSE;
    g_ptr_array_add(window->held.locked_on_use, target);
  }
  return target;
}

void
passive_lock(Window *window, const Sync *sync)
{
  Target *target = target_use(window, sync->rank);
  target->exclusive = sync->exclusive;
  if (sync->assertions & MPI_MODE_NOCHECK) {
    target->lock = TARGET_UNCHECKED;
    return;
  }
  lock_protocol(window)->lock(target);
  /* Such a lock guards loads and stores too, which cannot be held back. */
  if (target->lock != TARGET_HELD &&
      (sync->rank == window->comm->rank || window->flavor == MPI_WIN_FLAVOR_SHARED))
    target_flush(target);
}

void
passive_unlock(Window *window, const Sync *sync)
{
  Target *target = target_use(window, sync->rank);
  if (target->lock == TARGET_UNCHECKED)
    target_flush(target);
  else
    lock_protocol(window)->unlock(target);
  target->lock = TARGET_UNLOCKED;
}

void
passive_lock_all(Window *window, const Sync *sync)
{
  const LockProtocol *protocol = lock_protocol(window);
  window->held.lock_all_unchecked = (sync->assertions & MPI_MODE_NOCHECK) != 0;
  if (window->held.lock_all_unchecked)
    return;
  window->held.lock_all_began = transport_now(window->endpoint);
  if (protocol->lock_all == NULL) {
    lock_queue_lock_all(window);
    return;
  }
  lock_announce(window, LOCK_REQUESTED, window->comm->rank, SYNC_ALL_TARGETS, FALSE);
  protocol->lock_all(window);
  lock_announce(window, LOCK_GRANTED, window->comm->rank, SYNC_ALL_TARGETS, FALSE);
  window->process->counters.lock_wait +=
      transport_now(window->endpoint) - window->held.lock_all_began;
}

void
passive_unlock_all(Window *window, G_GNUC_UNUSED const Sync *sync)
{
  if (window->held.lock_on_use) {
    lock_queue_unlock_all(window);
    return;
  }
  targets_flush(window);
  if (window->held.lock_all_unchecked)
    return;
  lock_announce(window, LOCK_RELEASED, window->comm->rank, SYNC_ALL_TARGETS, FALSE);
  lock_protocol(window)->unlock_all(window);
}

void
passive_flush(Window *window, const Sync *sync)
{
  if (sync->rank == SYNC_ALL_TARGETS)
    targets_flush(window);
  else
    target_flush(lock_use_target(window, sync->rank));
}

void
passive_flush_local(Window *window, const Sync *sync)
{
  if (sync->rank == SYNC_ALL_TARGETS)
    targets_flush_local(window);
  else
    target_flush_local(target_of(window, sync->rank));
}
