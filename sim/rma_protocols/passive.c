#include "sim/rma_protocols/passive.h"

#include "sim/rma_protocols/lock_services.h"

/* ---- One target ---- */

static void
ask(Target *target)
{
  Window *window = target->window;
  Proto *proto = window->lock;
  const gboolean blocks = !(proto->protocol->capabilities & PROTO_NONBLOCKING);

  target->lock = TARGET_REQUESTED;
  target->lock_wait_began = transport_now(window->endpoint);
  lock_announce(window, LOCK_REQUESTED, window->comm->rank, target->rank, target->exclusive);
  if (!blocks) {
    proto_begin_call(proto);
    PROTO_HANDLE(proto, proto->protocol->lock(proto, target->rank, target->exclusive));
    return;
  }
  PROTO_CALL(proto, lock, proto, target->rank, target->exclusive);
  if (target->lock == TARGET_HELD)
    target_count_lock_wait(target);
}

static void
ask_if_due(Target *target)
{
  const Protocol *protocol = target->window->lock->protocol;
  const guint waiting = target->unsent.length;

  if (target->ending != 0 ||
      (waiting > 0 && (target->hurried || protocol->can_wait == NULL ||
                       !protocol->can_wait(waiting, lock_can_piggyback(target)))))
    ask(target);
}

static void
defer(Target *target)
{
  target->lock = TARGET_DEFERRED;
  target->ask_if_due = ask_if_due;
}

/* An epoch that never asked for its lock, and has no need to, sends nothing. */
static void
begin_unlock(Target *target)
{
  Proto *proto = target->window->lock;
  if (target->lock == TARGET_DEFERRED && target->unsent.length == 0)
    target->releasing = TRUE;
  else
    PROTO_CALL(proto, unlock, proto, target->rank, target->exclusive);
}

static void
finish_unlock(Target *target)
{
  if (target->releasing)
    window_wait(target->window, target_is_complete, target);
  else if (target->lock != TARGET_RELEASED)
    proto_misuse("unlock", "it returns without a call of proto_released or proto_release");
  target->releasing = FALSE;
  target->lock = TARGET_UNLOCKED;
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
  if (window->lock->protocol->can_wait != NULL)
    defer(target);
  else
    ask(target);
  /* Any lock may block. One that guards loads and stores must, as they cannot be held back. */
  if (target->lock != TARGET_HELD &&
      (sync->rank == window->comm->rank || window->flavor == MPI_WIN_FLAVOR_SHARED ||
       transport_choose(window->endpoint, CHOICE_LOCK_BLOCKS, 2) == 1))
    target_flush(target);
}

void
passive_unlock(Window *window, const Sync *sync)
{
  Target *target = target_use(window, sync->rank);
  if (target->lock == TARGET_UNCHECKED) {
    target_flush(target);
    target->lock = TARGET_UNLOCKED;
    return;
  }
  begin_unlock(target);
  finish_unlock(target);
}

/* ---- All targets ---- */

static Target *
join_lock_all(Window *window, int rank)
{
  Target *target = target_use(window, rank);
  target->exclusive = FALSE;
  g_ptr_array_add(window->lock_all.locked, target);
  return target;
}

Target *
passive_use_target(Window *window, int rank)
{
  Target *target = target_use(window, rank);
  if (window->lock_all.on_use && target->lock == TARGET_UNLOCKED)
    defer(join_lock_all(window, rank));
  return target;
}

static void
lock_one_by_one(Window *window)
{
  const gboolean on_use = (window->lock->protocol->capabilities & PROTO_NONBLOCKING) != 0;
  /* Loads and stores cannot be held back, so what they can reach is locked now in any case. */
  const gboolean all = !on_use || window->flavor == MPI_WIN_FLAVOR_SHARED;
  const int first = all ? 0 : window->comm->rank, last = all ? window->comm->size - 1 : first;

  window->lock_all.on_use = on_use;
  for (int rank = first; rank <= last; rank++) {
    ask(join_lock_all(window, rank));
    /* Taken in the order of the ranks, locks form no cycle. */
    if (!on_use)
      window_wait(window, target_is_complete, target_of(window, rank));
  }
  for (int rank = first; rank <= last; rank++)
    window_wait(window, target_is_complete, target_of(window, rank));
}

static void
unlock_one_by_one(Window *window)
{
  GPtrArray *locked = window->lock_all.locked;
  for (guint i = 0; i < locked->len; i++)
    begin_unlock(locked->pdata[i]);
  for (guint i = 0; i < locked->len; i++)
    finish_unlock(locked->pdata[i]);
  g_ptr_array_set_size(locked, 0);
  window->lock_all.on_use = FALSE;
}

void
passive_lock_all(Window *window, const Sync *sync)
{
  Proto *proto = window->lock;
  window->lock_all.unchecked = (sync->assertions & MPI_MODE_NOCHECK) != 0;
  if (window->lock_all.unchecked)
    return;
  window->lock_all.began = transport_now(window->endpoint);
  if (proto->protocol->lock_all == NULL) {
    lock_one_by_one(window);
    return;
  }
  lock_announce(window, LOCK_REQUESTED, window->comm->rank, SYNC_ALL_TARGETS, FALSE);
  PROTO_CALL(proto, lock_all, proto);
  lock_announce(window, LOCK_GRANTED, window->comm->rank, SYNC_ALL_TARGETS, FALSE);
  window->process->counters.lock_wait += transport_now(window->endpoint) - window->lock_all.began;
}

void
passive_unlock_all(Window *window, G_GNUC_UNUSED const Sync *sync)
{
  if (window->lock_all.locked->len > 0) {
    unlock_one_by_one(window);
    return;
  }
  targets_flush(window);
  if (window->lock_all.unchecked)
    return;
  lock_announce(window, LOCK_RELEASED, window->comm->rank, SYNC_ALL_TARGETS, FALSE);
  PROTO_CALL(window->lock, unlock_all, window->lock);
}

/* ---- Flushes ---- */

void
passive_flush(Window *window, const Sync *sync)
{
  if (sync->rank == SYNC_ALL_TARGETS)
    targets_flush(window);
  else
    target_flush(passive_use_target(window, sync->rank));
}

void
passive_flush_local(Window *window, const Sync *sync)
{
  if (sync->rank == SYNC_ALL_TARGETS)
    targets_flush_local(window);
  else
    target_flush_local(target_of(window, sync->rank));
}
