#include "sim/trace/record/handovers.h"

/* Stands for whichever target's lock was released last. */
#define ANY_TARGET (SYNC_ALL_TARGETS - 1)

typedef struct {
  WindowId window;
  int target;
  gboolean exclusive;
  EventId id, cause; /* of the latest release of such a lock */
} Release;

typedef struct {
  EventId request;
  gboolean retried;
} Attempt;

struct Handovers {
  GHashTable *releases; /* a set of Release */
  Attempt *attempts;    /* each rank's latest */
};

static guint
hash_release(gconstpointer data)
{
  const Release *release = data;
  return (g_int64_hash(&release->window) * 31 + release->target) * 2 + release->exclusive;
}

static gboolean
same_lock(gconstpointer a, gconstpointer b)
{
  const Release *one = a, *other = b;
  return one->window == other->window && one->target == other->target &&
         one->exclusive == other->exclusive;
}

Handovers *
handovers_new(int ranks)
{
  Handovers *handovers = g_new(Handovers, 1);

  *handovers = (Handovers){g_hash_table_new_full(hash_release, same_lock, g_free, NULL),
                           g_new0(Attempt, ranks)};
  return handovers;
}

void
handovers_free(Handovers *handovers)
{
  g_hash_table_unref(handovers->releases);
  g_free(handovers->attempts);
  g_free(handovers);
}

static void
note_release(Handovers *handovers, const Event *event, int target)
{
  const Release release = {event->lock.window, target, event->lock.exclusive, event->id,
                           event->cause};
  g_hash_table_add(handovers->releases, g_memdup2(&release, sizeof release));
}

static void
keep_later(const Handovers *handovers, Release *latest, int target, gboolean exclusive)
{
  const Release key = {.window = latest->window, .target = target, .exclusive = exclusive};
  const Release *release = g_hash_table_lookup(handovers->releases, &key);

  if (release != NULL && release->id > latest->id)
    *latest = *release;
}

static EventId
release_awaited(const Handovers *handovers, const LockEvent *lock, EventId request)
{
  Release latest = {.window = lock->window, .id = request};

  keep_later(handovers, &latest, lock->target == SYNC_ALL_TARGETS ? ANY_TARGET : lock->target,
             TRUE);
  if (lock->exclusive) {
    keep_later(handovers, &latest, lock->target, FALSE);
    keep_later(handovers, &latest, SYNC_ALL_TARGETS, FALSE);
  }
  return latest.cause;
}

EventId
handovers_add(Handovers *handovers, const Event *event)
{
  Attempt *attempt = &handovers->attempts[event->rank];

  if (event->kind == EVENT_BACKOFF) {
    attempt->retried = TRUE;
  } else if (event->lock.change == LOCK_REQUESTED) {
    *attempt = (Attempt){.request = event->id};
  } else if (event->lock.change == LOCK_RELEASED) {
    note_release(handovers, event, event->lock.target);
    note_release(handovers, event, ANY_TARGET);
  } else if (attempt->retried) {
    return release_awaited(handovers, &event->lock, attempt->request);
  }
  return 0;
}
