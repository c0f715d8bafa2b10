#include "sim/study/protocols/monitor.h"

#include "sim/base/hash.h"
#include "sim/base/id_map.h"
#include "sim/rma_protocols/operation.h"

#define ALL SYNC_ALL_TARGETS

/* An origin and a target of one window. With ALL as the origin, it sums up over the origins. With
 * ALL as the target it is the origin itself, and its lock_all. */
typedef struct {
  WindowId window;
  int origin, target;

  int readers, writers;
  gboolean unchecked;
  int pending; /* operations that have not landed */
  AccessState access;
  guint32 fences_begun, fences_ended, latest_epoch;
} Pair;

typedef struct {
  Pair *pair;
  RmaKind kind;
  gboolean needs_lock;
  guint32 epoch; /* the number of the fence that opened it; 0 if none did */
} Pending;

struct Monitor {
  int ranks;
  MonitorUse use;
  gpointer data;
  GHashTable *pairs;
  IdMap pending; /* by OpId */
  char *flaw;
  int culprit;
};

static guint
pair_hash(gconstpointer data)
{
  const Pair *pair = data;
  return hash_number((pair->window * HASH_MULTIPLIER + pair->origin) * HASH_MULTIPLIER +
                     pair->target);
}

static gboolean
pair_equal(gconstpointer a, gconstpointer b)
{
  const Pair *one = a, *other = b;
  return one->window == other->window && one->origin == other->origin &&
         one->target == other->target;
}

static Pair *
pair_of(Monitor *monitor, WindowId window, int origin, int target)
{
  const Pair key = {.window = window, .origin = origin, .target = target};
  Pair *pair = g_hash_table_lookup(monitor->pairs, &key);

  if (pair == NULL)
    g_hash_table_add(monitor->pairs, pair = g_memdup2(&key, sizeof key));
  return pair;
}

G_GNUC_PRINTF(3, 4)
static void
report(Monitor *monitor, int rank, const char *format, ...)
{
  va_list arguments;

  if (monitor->flaw != NULL)
    return;
  va_start(arguments, format);
  monitor->flaw = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  monitor->culprit = rank;
}

typedef enum {
  OBJECT_LOCK,        /* of a target */
  OBJECT_HELD,        /* by an origin */
  OBJECT_COMPLETE,    /* its operations */
  OBJECT_FENCE_BEGUN, /* by a target, with the fence's number */
  OBJECT_FENCE_ENDED,
  OBJECT_EPOCH, /* the latest that has landed at a target */
} Object;

static void
use(const Monitor *monitor, Object object, int target, guint detail, gboolean writes)
{
  for (int rank = 0; monitor->use != NULL && rank < monitor->ranks; rank++)
    if (target == ALL || target == rank)
      monitor->use((guint64) object << 56 | (guint64) rank << 32 | detail, writes, monitor->data);
}

/* ---- Locks ---- */

static gboolean
holds(const Pair *pair)
{
  return pair->readers + pair->writers > 0;
}

static char *
describe_lock(int target, gboolean exclusive)
{
  return target == ALL ? g_strdup("all locks")
                       : g_strdup_printf("%s lock on rank %d",
                                         exclusive ? "the exclusive" : "a shared", target);
}

static void
report_conflict(Monitor *monitor, int origin, const LockEvent *lock)
{
  const Pair *holder = NULL, *pair;
  GHashTableIter iterator;

  for (g_hash_table_iter_init(&iterator, monitor->pairs);
       g_hash_table_iter_next(&iterator, (gpointer *) &pair, NULL);)
    if (pair->window == lock->window && pair->origin != ALL &&
        (pair->target == lock->target || pair->target == ALL || lock->target == ALL) &&
        (lock->exclusive ? holds(pair) : pair->writers > 0))
      holder = pair;

  g_autofree char *granted = describe_lock(lock->target, lock->exclusive);
  g_autofree char *held = describe_lock(holder->target, holder->writers > 0);
  report(monitor, origin, "no mutual exclusion: rank %d is granted %s while rank %d holds %s",
         origin, granted, holder->origin, held);
}

static void
on_lock(Monitor *monitor, int origin, const LockEvent *lock)
{
  Pair *own = pair_of(monitor, lock->window, origin, lock->target);
  Pair *target = pair_of(monitor, lock->window, ALL, lock->target);
  /* Its readers are the lock_all epochs, and its writers those of any target. */
  Pair *window = pair_of(monitor, lock->window, ALL, ALL);
  const int step = lock->change == LOCK_GRANTED ? 1 : -1;

  use(monitor, OBJECT_LOCK, lock->target, 0, lock->exclusive);
  use(monitor, OBJECT_HELD, lock->target, origin, TRUE);
  if (step > 0 && monitor->flaw == NULL &&
      (lock->exclusive ? holds(target) || window->readers > 0 : target->writers > 0))
    report_conflict(monitor, origin, lock);
  if (lock->exclusive) {
    own->writers += step;
    target->writers += step;
    window->writers += step;
  } else {
    own->readers += step;
    target->readers += step;
  }
}

/* ---- Operations ---- */

static void
on_issue(Monitor *monitor, const Event *event)
{
  const RmaEvent *rma = event->rma;
  Pair *origin = pair_of(monitor, rma->window, event->rank, ALL);
  Pending pending = {.pair = pair_of(monitor, rma->window, event->rank, rma->target),
                     .kind = rma->kind};

  if (rma->length == 0 || origin->access == ACCESS_START)
    return;
  if (origin->access == ACCESS_FENCE)
    pending.epoch = origin->fences_ended;
  else
    pending.needs_lock = !(origin->access == ACCESS_LOCK ? pending.pair : origin)->unchecked;
  pending.pair->pending += pending.epoch == 0;
  origin->pending += pending.epoch == 0;
  id_map_set(&monitor->pending, (gint64) event->op, g_memdup2(&pending, sizeof pending));
}

/* Why a fence epoch's operation may not land now, or NULL. */
static const char *
land_in_fence(Monitor *monitor, Pair *target, guint32 epoch)
{
  const guint32 latest = target->latest_epoch;

  use(monitor, OBJECT_FENCE_BEGUN, target->origin, epoch, FALSE);
  use(monitor, OBJECT_FENCE_ENDED, target->origin, epoch + 1, FALSE);
  use(monitor, OBJECT_EPOCH, target->origin, 0, TRUE);
  target->latest_epoch = MAX(latest, epoch);
  return target->fences_begun < epoch ? "before that rank has called the fence that opens its epoch"
         : target->fences_ended > epoch ? "after that rank has left the fence that closes its epoch"
         : latest > epoch               ? "after an operation of a later epoch"
                                        : NULL;
}

static const char *
land_in_lock(Monitor *monitor, const Pending *pending)
{
  Pair *pair = pending->pair, *origin = pair_of(monitor, pair->window, pair->origin, ALL);

  use(monitor, OBJECT_HELD, pair->target, pair->origin, FALSE);
  use(monitor, OBJECT_COMPLETE, pair->target, pair->origin, FALSE);
  pair->pending--;
  origin->pending--;
  return pending->needs_lock && !holds(pair) && !holds(origin)
             ? "while its origin does not hold the lock"
             : NULL;
}

static void
on_applied(Monitor *monitor, const Event *event)
{
  g_autofree Pending *pending = id_map_take(&monitor->pending, (gint64) event->op);

  if (pending == NULL)
    return;
  const Pair *pair = pending->pair;
  const char *when = pending->epoch > 0
                         ? land_in_fence(monitor, pair_of(monitor, pair->window, pair->target, ALL),
                                         pending->epoch)
                         : land_in_lock(monitor, pending);
  if (when != NULL)
    report(monitor, pair->origin, "rank %d's %s lands at rank %d %s", pair->origin,
           rma_kind_label(pending->kind), pair->target, when);
}

/* ---- Calls ---- */

static void
on_sync(Monitor *monitor, int rank, const SyncEvent *sync, gboolean ends)
{
  Pair *pair = pair_of(monitor, sync->window, rank, sync->target);

  if (sync->kind == SYNC_FENCE) {
    use(monitor, ends ? OBJECT_FENCE_ENDED : OBJECT_FENCE_BEGUN, rank,
        ends ? ++pair->fences_ended : ++pair->fences_begun, TRUE);
  } else if (sync->kind == SYNC_LOCK || sync->kind == SYNC_LOCK_ALL) {
    pair->unchecked = (sync->assertions & MPI_MODE_NOCHECK) != 0;
  } else if (ends && (sync->kind == SYNC_UNLOCK || sync->kind == SYNC_UNLOCK_ALL)) {
    use(monitor, OBJECT_COMPLETE, sync->target, rank, TRUE);
    if (pair->pending > 0)
      report(monitor, rank, "rank %d's unlock returns before its operations have landed", rank);
  }
}

static void
observe(const Event *event, gpointer data)
{
  Monitor *monitor = data;

  if (event->kind == EVENT_RMA)
    on_issue(monitor, event);
  else if (event->kind == EVENT_RMA_APPLIED)
    on_applied(monitor, event);
  else if (event->kind == EVENT_EPOCH)
    pair_of(monitor, event->epoch.window, event->rank, ALL)->access = event->epoch.access;
  else if (event->kind != EVENT_LOCK)
    on_sync(monitor, event->rank, event->sync, event->kind == EVENT_SYNC_END);
  else if (event->lock.change != LOCK_REQUESTED)
    on_lock(monitor, event->rank, &event->lock);
}

Monitor *
monitor_new(EventStream *events, int ranks, MonitorUse on_use, gpointer data)
{
  Monitor *monitor = g_new(Monitor, 1);

  *monitor = (Monitor){.ranks = ranks,
                       .use = on_use,
                       .data = data,
                       .pairs = g_hash_table_new_full(pair_hash, pair_equal, g_free, NULL)};
  events_observe(events,
                 EVENT_BIT(EVENT_RMA) | EVENT_BIT(EVENT_RMA_APPLIED) | EVENT_BIT(EVENT_EPOCH) |
                     EVENT_BIT(EVENT_LOCK) | EVENT_BIT(EVENT_SYNC_BEGIN) |
                     EVENT_BIT(EVENT_SYNC_END),
                 observe, monitor);
  return monitor;
}

void
monitor_free(Monitor *monitor)
{
  g_hash_table_unref(monitor->pairs);
  id_map_clear(&monitor->pending, g_free);
  g_free(monitor->flaw);
  g_free(monitor);
}

const char *
monitor_flaw(const Monitor *monitor)
{
  return monitor->flaw;
}

int
monitor_culprit(const Monitor *monitor)
{
  return monitor->culprit;
}
