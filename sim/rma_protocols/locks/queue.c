/* A lock that its target's CPU grants in the order of arrival, so that nobody starves.
 *
 * MPI_Win_lock_all locks each target when it is first used. Two such epochs could each wait behind
 * a writer that waits for the other, so their requests queue as of the time when the epoch began.
 */
#include "sim/rma_protocols/locks/locks.h"
#include "sim/rma_protocols/routes/routes.h"

/* Under --seed, a request may be passed by those that arrive up to this much later. */
#define LONGEST_SETBACK (8 * TIME_US)

/* ---- The origin ---- */

guint
lock_queue_flags(const Target *target)
{
  return FLAG_LOCK | (target->exclusive ? FLAG_EXCLUSIVE : 0) |
         (target->window->held.lock_on_use ? FLAG_LOCK_ALL : 0);
}

void
lock_queue_ask(Target *target)
{
  const WireHeader header = {.flags = lock_queue_flags(target),
                             .since = target->window->held.lock_all_began};
  lock_note_requested(target);
  wire_send_control(target->window, target->rank, WIRE_LOCK, header, "lock request");
}

/* An epoch that never asked for its lock, and has no need to, sends nothing. */
static void
begin_unlock(Target *target)
{
  if (target->lock != TARGET_DEFERRED || target->unsent.length > 0)
    target_end(target, FLAG_FLUSH | FLAG_UNLOCK | (target->exclusive ? FLAG_EXCLUSIVE : 0));
}

static void
finish_unlock(Target *target)
{
  window_wait(target->window, target_is_complete, target);
  target->lock = TARGET_UNLOCKED;
}

void
lock_queue_unlock(Target *target)
{
  begin_unlock(target);
  finish_unlock(target);
}

void
lock_queue_lock_all(Window *window)
{
  window->held.lock_on_use = TRUE;

  /* Loads and stores cannot be held back, so what they can reach is locked now. */
  const gboolean shared = window->flavor == MPI_WIN_FLAVOR_SHARED;
  const int first = shared ? 0 : window->comm->rank;
  const int last = shared ? window->comm->size - 1 : first;
  for (int rank = first; rank <= last; rank++)
    lock_queue_ask(lock_use_target(window, rank));
  for (int rank = first; rank <= last; rank++)
    window_wait(window, target_is_complete, target_of(window, rank));
}

void
lock_queue_unlock_all(Window *window)
{
  GPtrArray *locked = window->held.locked_on_use;
  for (guint i = 0; i < locked->len; i++)
    begin_unlock(locked->pdata[i]);
  for (guint i = 0; i < locked->len; i++)
    finish_unlock(locked->pdata[i]);
  g_ptr_array_set_size(locked, 0);
  window->held.lock_on_use = FALSE;
}

/* ---- The target ---- */

static gboolean
admits(const LockQueue *lock, const WireMessage *request)
{
  return !lock->writer && (lock->readers == 0 || !(request->header.flags & FLAG_EXCLUSIVE));
}

static void
grant(Window *window, const WireMessage *request)
{
  const gboolean exclusive = (request->header.flags & FLAG_EXCLUSIVE) != 0;
  if (exclusive)
    window->lock_queue.writer = TRUE;
  else
    window->lock_queue.readers++;

  const OpId outer = window->endpoint->op;
  window->endpoint->op = request->op;
  lock_announce(window, LOCK_GRANTED, request->header.source, window->comm->rank, exclusive);
  if (request->kind == WIRE_OPERATION)
    message_serve(window, request);
  else
    wire_send_control(window, request->header.source, WIRE_ANSWER,
                      (WireHeader){.flags = FLAG_GRANT}, "grant");
  window->endpoint->op = outer;
}

static void
grant_waiting(Window *window)
{
  /* A request that carries its unlock comes back here. */
  LockQueue *lock = &window->lock_queue;
  if (lock->granting)
    return;
  lock->granting = TRUE;
  while (!g_queue_is_empty(&lock->waiting) && admits(lock, g_queue_peek_head(&lock->waiting))) {
    g_autofree WireMessage *request = g_queue_pop_head(&lock->waiting);
    grant(window, request);
  }
  lock->granting = FALSE;
}

static void
enqueue(Window *window, WireMessage *request)
{
  GRand *freedom = window->endpoint->freedom;
  if (!(request->header.flags & FLAG_LOCK_ALL))
    request->header.since = transport_now(window->endpoint) +
                            (freedom != NULL ? g_rand_int_range(freedom, 0, LONGEST_SETBACK) : 0);
  else
    request->header.since--; /* it wins a tie */

  GList *before = window->lock_queue.waiting.tail;
  while (before != NULL && ((WireMessage *) before->data)->header.since > request->header.since)
    before = before->prev;
  g_queue_insert_after(&window->lock_queue.waiting, before, request);
}

void
lock_queue_on_request(Window *window, const WireMessage *message)
{
  if (g_queue_is_empty(&window->lock_queue.waiting) && admits(&window->lock_queue, message)) {
    grant(window, message);
    return;
  }
  enqueue(window, wire_keep(window, message));
  grant_waiting(window);
}

void
lock_queue_release(Window *window, int origin, gboolean exclusive)
{
  if (exclusive)
    window->lock_queue.writer = FALSE;
  else
    window->lock_queue.readers--;
  lock_announce(window, LOCK_RELEASED, origin, window->comm->rank, exclusive);
  grant_waiting(window);
}
