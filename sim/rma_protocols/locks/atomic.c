/* Locks from NIC atomics alone. Each target's word holds a writer bit and a count of readers. One
 * global word counts the ranks that hold exclusive locks and those in a lock_all epoch. An attempt
 * that meets a conflict is undone and repeated after a pause, so nothing is fair. */
#include "sim/rma_protocols/locks/locks.h"

/* A count within a word, and the bits that keep it from being raised. */
typedef struct {
  guint64 one, conflicts;
  const char *label, *release_label;
} Claim;

#define WRITER ((guint64) 1 << 63)
#define LOW_HALF ((guint64) G_MAXUINT32)

static const Claim reader = {1, WRITER, "shared lock", "release"};
static const Claim exclusive_locker = {1, ~LOW_HALF, "register writer", "deregister writer"};
static const Claim all_locker = {LOW_HALF + 1, LOW_HALF, "lock all", "release all"};

static void
drop(Window *window, WordAddress address, const Claim *claim, gboolean retries)
{
  control_post(window, address, (Atomic){claim->release_label, word_add, -claim->one, retries});
}

static void
stake(Window *window, WordAddress address, const Claim *claim, gboolean retries)
{
  Atomic add = {claim->label, word_add, claim->one, retries};
  for (gint64 failures = 1; control_fetch(window, address, add) & claim->conflicts; failures++) {
    drop(window, address, claim, TRUE);
    backoff_wait(window, failures);
    add.retries = TRUE;
  }
}

/* One registration covers all the exclusive locks of a rank. */
static void
register_writer(Window *window, gboolean retries)
{
  if (window->held.exclusive_count++ == 0)
    stake(window, GLOBAL_WORD, &exclusive_locker, retries);
}

static void
deregister_writer(Window *window, gboolean retries)
{
  if (--window->held.exclusive_count == 0)
    drop(window, GLOBAL_WORD, &exclusive_locker, retries);
}

static void
lock_exclusively(Window *window, WordAddress address)
{
  Atomic take = {"exclusive lock", word_set_if_zero, WRITER, FALSE};
  register_writer(window, FALSE);
  for (gint64 failures = 1; control_fetch(window, address, take) != 0; failures++) {
    deregister_writer(window, TRUE);
    backoff_wait(window, failures);
    register_writer(window, TRUE);
    take.retries = TRUE;
  }
}

static void
lock(Target *target)
{
  Window *window = target->window;
  const WordAddress address = {target->rank, WORD_LOCK};
  lock_note_requested(target);
  if (target->exclusive)
    lock_exclusively(window, address);
  else
    stake(window, address, &reader, FALSE);
  lock_announce(window, LOCK_GRANTED, window->comm->rank, target->rank, target->exclusive);
  lock_note_held(target);
}

static void
unlock(Target *target)
{
  Window *window = target->window;
  const WordAddress address = {target->rank, WORD_LOCK};
  target_flush(target);
  lock_announce(window, LOCK_RELEASED, window->comm->rank, target->rank, target->exclusive);
  if (target->exclusive) {
    control_post(window, address, (Atomic){"release", word_add, -WRITER, FALSE});
    deregister_writer(window, FALSE);
  } else {
    drop(window, address, &reader, FALSE);
  }
}

static void
lock_all(Window *window)
{
  stake(window, GLOBAL_WORD, &all_locker, FALSE);
}

static void
unlock_all(Window *window)
{
  drop(window, GLOBAL_WORD, &all_locker, FALSE);
}

const LockProtocol lock_atomic = {
    .lock = lock,
    .unlock = unlock,
    .lock_all = lock_all,
    .unlock_all = unlock_all,
};
