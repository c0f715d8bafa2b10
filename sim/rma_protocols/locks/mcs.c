/* A fair reader-writer lock on the queue of Mellor-Crummey and Scott, without the target's CPU.
 *
 * Each rank swaps itself into the tail of the target's word, tells its predecessor, and waits for
 * the hand-over. A writer stays at the head until it unlocks. A reader counts itself in and hands
 * over at once, so readers share the lock; a writer that finds some inside is woken by the last.
 * MPI_Win_lock_all joins no queue: gate.h keeps it apart from the writers. */
#include "sim/rma_protocols/locks/gate.h"
#include "sim/rma_protocols/locks/locks.h"

#include <string.h>

/* The fields of the word. One that names a rank holds it plus one, so that zero is nobody. */
enum {
  FIELD_BITS = 21,
  TAIL = 0,
  READERS = FIELD_BITS,
  WAITING_WRITER = 2 * FIELD_BITS,
};

#define FIELD_MASK (((guint64) 1 << FIELD_BITS) - 1)
#define ONE_READER ((guint64) 1 << READERS)

static int
field(guint64 word, int shift)
{
  return (int) (word >> shift & FIELD_MASK);
}

static guint64
own_name(const Target *target)
{
  return (guint64) target->window->comm->rank + 1;
}

static WordAddress
word_of(const Target *target)
{
  return (WordAddress){target->rank, WORD_LOCK};
}

/* A masked swap and a masked compare-and-swap. */
static void
swap_tail(const void *operand, void *word, G_GNUC_UNUSED gsize length,
          G_GNUC_UNUSED gconstpointer how)
{
  guint64 name;
  memcpy(&name, operand, sizeof name);
  *(guint64 *) word = (*(guint64 *) word & ~FIELD_MASK) | name;
}

static void
clear_tail_if(const void *operand, void *word, G_GNUC_UNUSED gsize length,
              G_GNUC_UNUSED gconstpointer how)
{
  guint64 name;
  memcpy(&name, operand, sizeof name);
  if ((*(guint64 *) word & FIELD_MASK) == name)
    *(guint64 *) word -= name;
}

/* ---- The queue ---- */

void
mcs_on_next(Window *window, const WireMessage *message)
{
  McsNode *node = &target_of(window, message->header.lock_home)->mcs;
  node->has_successor = TRUE;
  node->successor = message->header.source;
}

void
mcs_on_handover(Window *window, const WireMessage *message)
{
  McsNode *node = &target_of(window, message->header.lock_home)->mcs;
  node->handed_over = TRUE;
  node->readers_inside = (message->header.flags & FLAG_READERS_INSIDE) != 0;
}

static void
hand_over(Target *target, int rank, gboolean readers_inside)
{
  const WireHeader header = {.flags = readers_inside ? FLAG_READERS_INSIDE : 0,
                             .lock_home = target->rank};
  wire_send_control(target->window, rank, WIRE_MCS_HANDOVER, header, "hand-over");
}

static void
await_handover(Target *target)
{
  window_wait(target->window, flag_is_set, &target->mcs.handed_over);
  target->mcs.handed_over = FALSE;
}

static void
reach_head(Target *target)
{
  target->mcs = (McsNode){.pending = {.done = TRUE}};
  const guint64 old = control_fetch(target->window, word_of(target),
                                    (Atomic){"join queue", swap_tail, own_name(target), FALSE});
  target->mcs.readers_inside = field(old, READERS) > 0;
  if (field(old, TAIL) == 0)
    return;
  wire_send_control(target->window, field(old, TAIL) - 1, WIRE_MCS_NEXT,
                    (WireHeader){.lock_home = target->rank}, "next");
  await_handover(target);
}

static void
leave_head(Target *target)
{
  Window *window = target->window;
  McsNode *node = &target->mcs;
  const Atomic leave = {"leave queue", clear_tail_if, own_name(target), FALSE};
  const gboolean was_last = !node->has_successor && (control_fetch(window, word_of(target), leave) &
                                                     FIELD_MASK) == own_name(target);
  control_finish(window, &node->pending);
  if (was_last)
    return;
  window_wait(window, flag_is_set, &node->has_successor);
  hand_over(target, node->successor, node->readers_inside);
}

/* ---- Readers and writers ---- */

static void
update_word(Target *target, const char *label, guint64 addend)
{
  control_start(target->window, word_of(target), (Atomic){label, word_add, addend, FALSE},
                &target->mcs.pending, (Callback){0});
}

static void
lock_shared(Target *target)
{
  reach_head(target);
  lock_announce(target->window, LOCK_GRANTED, target->window->comm->rank, target->rank, FALSE);
  update_word(target, "count reader", ONE_READER);
  target->mcs.readers_inside = TRUE;
  leave_head(target);
}

static void
unlock_shared(Target *target)
{
  const guint64 old = control_fetch(target->window, word_of(target),
                                    (Atomic){"release", word_add, -ONE_READER, FALSE});
  if (field(old, READERS) == 1 && field(old, WAITING_WRITER) != 0)
    hand_over(target, field(old, WAITING_WRITER) - 1, FALSE);
}

static void
await_readers(Target *target)
{
  const guint64 mark = own_name(target) << WAITING_WRITER;
  const guint64 old = control_fetch(target->window, word_of(target),
                                    (Atomic){"await readers", word_add, mark, FALSE});
  if (field(old, READERS) > 0)
    await_handover(target);
  target->mcs.readers_inside = FALSE;
  update_word(target, "stop waiting", -mark);
}

/* The ticket and the place in the queue are taken side by side. A writer that must wait at the
 * gate gives its place up, since one behind it may be what the gate is waiting for. */
static void
reach_head_through_gate(Target *target)
{
  Fetch arrival;
  gate_arrive(target->window, GATE_WRITERS, &arrival);
  reach_head(target);
  const guint64 ticket = control_finish(target->window, &arrival);
  if (gate_was_open(GATE_WRITERS, ticket))
    return;
  leave_head(target);
  gate_pass(target->window, GATE_WRITERS, ticket);
  reach_head(target);
}

static void
lock_exclusively(Target *target)
{
  Window *window = target->window;
  if (window->held.exclusive_count++ == 0)
    reach_head_through_gate(target);
  else
    reach_head(target);
  if (target->mcs.readers_inside)
    await_readers(target);
  lock_announce(window, LOCK_GRANTED, window->comm->rank, target->rank, TRUE);
}

static void
unlock_exclusively(Target *target)
{
  leave_head(target);
  if (--target->window->held.exclusive_count == 0)
    gate_depart(target->window, GATE_WRITERS);
}

static void
lock(Target *target)
{
  lock_note_requested(target);
  if (target->exclusive)
    lock_exclusively(target);
  else
    lock_shared(target);
  lock_note_held(target);
}

static void
unlock(Target *target)
{
  Window *window = target->window;
  /* With nothing to wait for, this rank has not looked for a successor's packet yet. */
  if (target->exclusive && target_is_complete(target))
    transport_poll(window->endpoint, POLL_MEMORY);
  target_flush(target);
  lock_announce(window, LOCK_RELEASED, window->comm->rank, target->rank, target->exclusive);
  if (target->exclusive)
    unlock_exclusively(target);
  else
    unlock_shared(target);
}

static void
lock_all(Window *window)
{
  Fetch arrival;
  gate_arrive(window, GATE_LOCK_ALL, &arrival);
  gate_pass(window, GATE_LOCK_ALL, control_finish(window, &arrival));
}

static void
unlock_all(Window *window)
{
  gate_depart(window, GATE_LOCK_ALL);
}

const LockProtocol lock_mcs = {
    .lock = lock,
    .unlock = unlock,
    .lock_all = lock_all,
    .unlock_all = unlock_all,
};
