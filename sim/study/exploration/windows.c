#include "sim/study/exploration/windows.h"

#include "sim/base/hash.h"
#include "sim/runtime/group.h"
#include "sim/runtime/op.h"

/* A read that has found the same bytes so often is taken for a loop that waits for a change. */
#define IDLE_TURNS 2
/* More memory than this is not compared, and so always counts as changed. */
#define COMPARED_BYTES (1 << 20)

/* What a rank has to do with one target of a window. */
typedef struct {
  Activity *lock;  /* requested or held */
  Meeting *opened; /* the fence or post that lets operations in */
  Past applied;    /* its operations so far */
} Approach;

/* One rank's part of a window. */
typedef struct {
  WindowId window;
  int rank;
  char *base;
  gsize size;
  gboolean is_dynamic, is_shared, is_freed;
  guint ordering;
  Group *group;
  Approach links[]; /* by target */
} Part;

typedef struct {
  guint count;
  guint64 digest;
  guint steps; /* how many there were at the last of them */
} Turns;

/* The details of a lock, an operation or a load. */
typedef struct {
  Part *own;
  int target;
  const char *memory; /* NULL if it cannot be compared */
  gsize length;
  gboolean reads, has_changed;
  guint64 digest; /* just before it took effect */
  Activity *lock;
  Meeting *opened;
  Callback start;
  Activity *woken_by;
} Access;

static Activity *last_access;

static Part *
part_of(WindowId window, int rank)
{
  for (guint i = execution->parts->len; i-- > 0;) {
    Part *part = execution->parts->pdata[i];
    if (part->window == window && part->rank == rank)
      return part;
  }
  return NULL;
}

static Access *
access_of(const Activity *activity)
{
  return activity->move.kind >= MOVE_GRANT ? activity->details : NULL;
}

/* ---- Loops that wait for memory to change ---- */

static guint64
digest_of(const Access *access)
{
  guint64 digest = 0;

  for (gsize i = 0; access->memory != NULL && i < access->length; i += sizeof digest) {
    guint64 word = 0;
    memcpy(&word, access->memory + i, MIN(sizeof word, access->length - i));
    digest = hash_mix(digest, word);
  }
  return digest;
}

static Turns *
turns_of(const Activity *activity)
{
  const guint64 place = hash_mix(activity->move.object, (guintptr) access_of(activity)->memory);
  return table_get(execution->ranks[activity->move.rank].turns,
                   hash_mix(place, GPOINTER_TO_SIZE(activity->site)), sizeof(Turns));
}

static Activity *
first_change(const Activity *activity, guint from)
{
  for (guint i = from; i < execution->deciders->len; i++) {
    Activity *other = execution->deciders->pdata[i];
    if (moves_overlap(&other->move, &activity->move) && access_of(other)->has_changed)
      return other;
  }
  return NULL;
}

static void
park_or_wake(Activity *activity)
{
  Access *access = access_of(activity);
  const Turns *turns = access->reads && access->memory != NULL ? turns_of(activity) : NULL;

  if (turns == NULL || turns->count < IDLE_TURNS)
    return;
  activity->is_parked = turns->digest == digest_of(access);
  access->woken_by = first_change(activity, turns->steps);
  execution_note_gap(GAP_LOOP);
}

static void
count_turn(Activity *activity)
{
  Access *access = access_of(activity);

  access->digest = digest_of(access);
  if (!access->reads)
    return;
  Turns *turns = turns_of(activity);
  *turns = (Turns){turns->digest == access->digest ? turns->count + 1 : 1, access->digest,
                   execution->steps->len};
}

static gboolean
note_change(const Activity *activity)
{
  Access *access = access_of(activity);

  access->has_changed =
      activity->move.writes && (access->memory == NULL || access->digest != digest_of(access));
  if (access->has_changed)
    g_hash_table_remove_all(execution->ranks[activity->move.rank].turns);
  return access->has_changed;
}

gboolean
windows_look(void)
{
  const gboolean has_changed = last_access != NULL && note_change(last_access);

  last_access = NULL;
  for (guint i = 0; i < execution->open->len; i++)
    if (access_of(execution->open->pdata[i]) != NULL)
      park_or_wake(execution->open->pdata[i]);
  return has_changed;
}

static Activity *
access_begin(const ActivityClass *class, MoveKind kind, Part *own, int target, Block bytes)
{
  Activity *activity = activity_begin(&execution->ranks[own->rank], class, kind);
  const Part *part = part_of(own->window, target);
  Access *access = activity->details = g_new0(Access, 1);
  /* Addresses differ between executions, so a dynamic window counts as one location. */
  const gboolean is_whole = kind == MOVE_GRANT || own->is_dynamic;

  *access = (Access){.own = own, .target = target, .length = bytes.length, .reads = TRUE};
  if (part != NULL && bytes.length <= COMPARED_BYTES)
    access->memory = typed_address(own->is_dynamic ? NULL : part->base, bytes.offset);
  activity->move.object = hash_mix(hash_mix(0, own->window), target);
  activity->move.first = is_whole ? 0 : bytes.offset;
  activity->move.end = is_whole ? G_MAXINT64 : bytes.offset + bytes.length;
  return activity;
}

/* ---- Operations and loads ---- */

static gboolean
must_precede(const Activity *earlier, const Activity *later)
{
  if (earlier->move.kind != MOVE_ATOMIC || later->move.kind != MOVE_ATOMIC ||
      earlier->move.rank != later->move.rank || earlier->move.serial >= later->move.serial ||
      !moves_overlap(&earlier->move, &later->move))
    return FALSE;
  const Access *a = access_of(earlier), *b = access_of(later);
  const guint orders = (a->reads && b->reads ? ORDER_RAR : 0) |
                       (earlier->move.writes && b->reads ? ORDER_RAW : 0) |
                       (a->reads && later->move.writes ? ORDER_WAR : 0) |
                       (earlier->move.writes && later->move.writes ? ORDER_WAW : 0);
  return (orders & a->own->ordering) != 0 &&
         (!a->own->is_dynamic ||
          (a->memory < b->memory + b->length && b->memory < a->memory + a->length));
}

static Offer
offer_access(const Activity *activity, G_GNUC_UNUSED int answer)
{
  const Access *access = access_of(activity);

  if ((access->lock != NULL && access->lock->is_open) ||
      (access->opened != NULL && access->opened->pasts[access->target].words == NULL))
    return OFFER_NO;
  for (guint i = 0; execution->open->pdata[i] != activity; i++)
    if (must_precede(execution->open->pdata[i], activity))
      return OFFER_NO;
  return OFFER_YES;
}

static gboolean
add_access_causes(const Activity *activity, G_GNUC_UNUSED int answer, Past *past)
{
  const Access *access = access_of(activity);

  if (access->lock != NULL)
    past_join(past, &access->lock->done);
  if (access->opened != NULL)
    past_join(past, &access->opened->pasts[access->target]);
  if (access->woken_by != NULL)
    past_join(past, &access->woken_by->done);
  for (guint i = 0; activity->move.kind == MOVE_ATOMIC && i < execution->deciders->len; i++)
    if (must_precede(execution->deciders->pdata[i], activity))
      past_join(past, &step_at(execution->steps, i)->past);
  return TRUE;
}

static void
apply(Activity *activity)
{
  const Access *access = access_of(activity);

  count_turn(activity);
  if (activity->move.kind == MOVE_LOAD)
    return;
  last_access = activity;
  past_join(&access->own->links[access->target].applied, &activity->done);
  rank_run(&execution->ranks[activity->move.rank], activity->op, access->start);
}

static char *
describe_access(const Activity *activity)
{
  return g_strdup_printf("%s %s at rank %d", activity->call,
                         activity->move.writes ? "takes effect" : "reads",
                         access_of(activity)->target);
}

static const ActivityClass access_class = {NULL, offer_access, add_access_causes, apply,
                                           describe_access};

static void
on_operation(Part *own, const Event *event)
{
  const RmaEvent *rma = event->rma;
  const gboolean is_copy = rma->kind == RMA_PUT || rma->kind == RMA_GET;
  Block bytes = datatype_span(rma->target_type, rma->target_count);

  bytes.offset += rma->offset;
  Activity *activity =
      access_begin(&access_class, is_copy ? MOVE_COPY : MOVE_ATOMIC, own, rma->target, bytes);
  Access *access = activity->details;

  activity_name(activity, event->op);
  activity->move.writes = rma->kind != RMA_GET && (rma->op == NULL || rma->op->handle != MPI_NO_OP);
  if (rma->kind == RMA_ACCUMULATE && rma->length > 0 && rma->op->handle != MPI_REPLACE &&
      op_is_exact(rma->op, rma->target_type->element))
    activity->move.commutes =
        hash_mix(g_str_hash(rma->op->name), g_str_hash(datatype_name(rma->target_type->element)));
  access->reads = rma->kind != RMA_PUT && rma->kind != RMA_ACCUMULATE;
  access->lock = own->links[rma->target].lock;
  access->opened = own->links[rma->target].opened;
  if (rma->has_request && !access->reads)
    execution_note_gap(GAP_LOCAL_COMPLETION);
  if (rma->length == 0 && !rma->notifies)
    activity->done = past_copy(&activity->begun);
}

void
windows_take_access(Process *process, Callback start)
{
  Activity *activity = activity_of(process->endpoint->op);

  access_of(activity)->start = start;
  activity_open(activity);
}

void
windows_load(Process *process, const void *address, gsize size, Site site)
{
  ExploredRank *rank = &execution->ranks[process->rank];
  Part *own = NULL;

  for (guint i = 0; i < execution->parts->len; i++) {
    Part *part = execution->parts->pdata[i];
    if (!part->is_freed && (part->rank == process->rank || part->is_shared) &&
        ((guintptr) address - (guintptr) part->base < part->size ||
         (part->is_dynamic && own == NULL)))
      own = part;
  }
  if (own == NULL)
    return;
  const Block bytes = {(gint64) ((guintptr) address - (guintptr) (own->is_dynamic ? 0 : own->base)),
                       (gint64) size};
  Activity *activity =
      access_begin(&access_class, MOVE_LOAD, part_of(own->window, process->rank), own->rank, bytes);

  activity->call = "a load";
  activity->site = site;
  activity_open(activity);
  transport_enter(process->endpoint, "a load of window memory", site);
  rank_hold(rank, activity_is_decided, activity);
  transport_leave(process->endpoint);
  past_join(&rank->present, &activity->done);
}

/* ---- Locks ---- */

static Offer
offer_lock(const Activity *activity, G_GNUC_UNUSED int answer)
{
  const Access *access = access_of(activity);

  for (guint i = 0; i < execution->parts->len; i++) {
    const Part *part = execution->parts->pdata[i];
    const Activity *holder = part->links[access->target].lock;
    if (holder != NULL && !holder->is_open && moves_conflict(&holder->move, &activity->move))
      return OFFER_NO;
  }
  return OFFER_YES;
}

static char *
describe_lock(const Activity *activity)
{
  return g_strdup_printf("%s gets the %s lock of rank %d", activity->call,
                         activity->move.writes ? "exclusive" : "shared",
                         access_of(activity)->target);
}

static const ActivityClass lock_class = {NULL, offer_lock, add_access_causes, count_turn,
                                         describe_lock};

/* The targets that a synchronisation call is about. */
typedef struct {
  Part *own;
  const SyncEvent *sync;
} Scope;

static gboolean
covers(const Scope *scope, int target)
{
  const SyncEvent *sync = scope->sync;

  if (sync->target != SYNC_ALL_TARGETS && sync->group == NULL && sync->kind != SYNC_FENCE)
    return target == sync->target;
  return group_rank_of(sync->group != NULL ? sync->group : scope->own->group, target) !=
         GROUP_ABSENT;
}

static gboolean
has_locks(gconstpointer data)
{
  const Scope *scope = data;

  for (int target = 0; target < execution->size; target++) {
    const Activity *lock = scope->own->links[target].lock;
    if (lock != NULL && lock->is_open && covers(scope, target))
      return FALSE;
  }
  return TRUE;
}

static void
request_locks(ExploredRank *rank, const Scope *scope)
{
  Part *own = scope->own;
  const gboolean is_checked = !(scope->sync->assertions & MPI_MODE_NOCHECK);

  for (int target = 0; target < execution->size; target++) {
    if (!covers(scope, target))
      continue;
    const Part *part = part_of(own->window, target);
    Approach *link = &own->links[target];
    link->opened = NULL;
    if (!is_checked)
      continue;
    link->lock = access_begin(&lock_class, MOVE_GRANT, own, target,
                              (Block){0, part != NULL ? (gint64) part->size : 0});
    link->lock->move.writes = scope->sync->kind == SYNC_LOCK && scope->sync->exclusive;
    activity_open(link->lock);
  }
  /* A lock that guards loads and stores cannot be put off. */
  for (int target = 0; is_checked && target < execution->size; target++)
    if (covers(scope, target) && (target == own->rank || own->is_shared)) {
      rank_hold(rank, activity_is_decided, own->links[target].lock);
      past_join(&rank->present, &own->links[target].lock->done);
    }
  rank_may_hold(rank, has_locks, scope, "the lock");
}

static void
release_locks(const ExploredRank *rank, const Scope *scope)
{
  for (int target = 0; target < execution->size; target++) {
    Activity *lock = scope->own->links[target].lock;
    if (lock == NULL || !covers(scope, target))
      continue;
    lock->ended = past_copy(&rank->present);
    if (access_of(lock)->memory != NULL)
      note_change(lock);
    scope->own->links[target].lock = NULL;
  }
}

/* ---- Completing operations ---- */

static const Activity *
first_unapplied(const Scope *scope, gboolean only_writes)
{
  for (guint i = 0; i < execution->open->len; i++) {
    const Activity *activity = execution->open->pdata[i];
    const Access *access = access_of(activity);
    if (activity->class == &access_class && access->own == scope->own &&
        covers(scope, access->target) && !(only_writes && access->reads))
      return activity;
  }
  return NULL;
}

static gboolean
is_applied(gconstpointer data)
{
  const Scope *scope = data;
  return first_unapplied(scope, FALSE) == NULL &&
         (scope->sync->kind == SYNC_FLUSH_LOCAL || has_locks(scope));
}

static void
complete_operations(ExploredRank *rank, const Scope *scope)
{
  const gboolean is_local = scope->sync->kind == SYNC_FLUSH_LOCAL;

  if (is_local && first_unapplied(scope, TRUE) != NULL)
    execution_note_gap(GAP_LOCAL_COMPLETION);
  rank_hold(rank, is_applied, scope);
  for (int target = 0; target < execution->size; target++) {
    const Approach *link = &scope->own->links[target];
    if (!covers(scope, target))
      continue;
    past_join(&rank->present, &link->applied);
    if (link->lock != NULL && !is_local)
      past_join(&rank->present, &link->lock->done);
  }
}

/* ---- Fences, and post, start, complete and wait ---- */

static void
enter_fence(const ExploredRank *rank, Part *own)
{
  Meeting *fence = meeting_next(rank, hash_mix(SYNC_FENCE, own->window), group_size(own->group));

  meeting_arrive(fence, rank);
  for (int target = 0; target < execution->size; target++)
    own->links[target].opened = fence;
}

static void
leave_fence(ExploredRank *rank, const Scope *scope)
{
  const Meeting *fence = scope->own->links[scope->own->rank].opened;

  if (!(scope->sync->assertions & MPI_MODE_NOPRECEDE))
    meeting_join(fence, &rank->present);
  rank_may_hold(rank, meeting_is_full, fence, "all ranks to reach the fence");
}

/* A post signals to each start, and a complete to each wait. */
static void
signal_peers(ExploredRank *rank, const Scope *scope)
{
  const SyncKind kind = scope->sync->kind;
  const gboolean sends = kind == SYNC_POST || kind == SYNC_COMPLETE;
  const SyncKind signal = kind == SYNC_POST || kind == SYNC_START ? SYNC_POST : SYNC_COMPLETE;
  const int self = scope->own->rank;

  for (int peer = 0; peer < execution->size; peer++) {
    if (!covers(scope, peer))
      continue;
    const guint64 series = hash_mix(
        hash_mix(hash_mix(signal, scope->own->window), sends ? self : peer), sends ? peer : self);
    if (peer == self) {
      scope->own->links[peer].opened = NULL;
      continue;
    }
    Meeting *meeting = meeting_next(rank, series, 1);
    if (sends)
      meeting_arrive(meeting, rank);
    else if (kind == SYNC_WAIT)
      meeting_join(meeting, &rank->present);
    else
      rank_may_hold(rank, meeting_is_full, scope->own->links[peer].opened = meeting,
                    "the target's MPI_Win_post");
  }
}

/* ---- Events ---- */

static void
on_sync_begin(ExploredRank *rank, const Scope *scope)
{
  const SyncKind kind = scope->sync->kind;

  if (kind == SYNC_LOCK || kind == SYNC_LOCK_ALL)
    request_locks(rank, scope);
  else if (kind != SYNC_POST && kind != SYNC_START && kind != SYNC_WAIT && kind != SYNC_MEMORY)
    complete_operations(rank, scope);
  if (kind == SYNC_FENCE)
    enter_fence(rank, scope->own);
  else if (kind == SYNC_POST || kind == SYNC_START || kind == SYNC_COMPLETE)
    signal_peers(rank, scope);
}

static void
on_sync_end(ExploredRank *rank, const Scope *scope)
{
  const SyncKind kind = scope->sync->kind;

  if (kind == SYNC_UNLOCK || kind == SYNC_UNLOCK_ALL)
    release_locks(rank, scope);
  else if (kind == SYNC_FENCE)
    leave_fence(rank, scope);
  else if (kind == SYNC_WAIT)
    signal_peers(rank, scope);
}

static void
part_free(gpointer data)
{
  Part *part = data;

  for (int target = 0; target < execution->size; target++)
    past_clear(&part->links[target].applied);
  group_unref(part->group);
  g_free(part);
}

static void
on_window(int rank, const WindowEvent *window)
{
  Part *part = part_of(window->id, rank);

  if (window->change == WINDOW_CREATED) {
    part = g_malloc0(sizeof *part + execution->size * sizeof(Approach));
    *part = (Part){.window = window->id,
                   .rank = rank,
                   .base = window->base,
                   .size = window->size,
                   .is_dynamic = window->flavor == MPI_WIN_FLAVOR_DYNAMIC,
                   .is_shared = window->flavor == MPI_WIN_FLAVOR_SHARED,
                   .group = group_ref(window->group)};
    for (int target = 0; target < execution->size; target++)
      part->links[target].applied = past_new(execution->size);
    g_ptr_array_add(execution->parts, part);
  }
  if (part->is_shared)
    execution_note_gap(GAP_SHARED_MEMORY);
  if (window->change == WINDOW_CREATED || window->change == WINDOW_INFO_SET)
    part->ordering = window->hints.ordering;
  /* The last move's bytes may be gone before they are looked at. */
  if (window->change == WINDOW_FREED || window->change == WINDOW_DETACHED)
    last_access = NULL;
  part->is_freed = window->change == WINDOW_FREED;
}

static void
on_event(const Event *event, G_GNUC_UNUSED gpointer unused)
{
  ExploredRank *rank = &execution->ranks[event->rank];

  if (event->kind == EVENT_WINDOW)
    on_window(event->rank, event->window);
  else if (event->kind == EVENT_NOTIFY)
    execution_note_gap(GAP_NOTIFICATION);
  else if (event->kind == EVENT_RMA)
    on_operation(part_of(event->rma->window, event->rank), event);
  else
    (event->kind == EVENT_SYNC_BEGIN ? on_sync_begin : on_sync_end)(
        rank, &(Scope){part_of(event->sync->window, event->rank), event->sync});
}

void
windows_observe(EventStream *events)
{
  last_access = NULL;
  g_ptr_array_set_free_func(execution->parts, part_free);
  events_observe(events,
                 EVENT_BIT(EVENT_WINDOW) | EVENT_BIT(EVENT_NOTIFY) | EVENT_BIT(EVENT_RMA) |
                     EVENT_BIT(EVENT_SYNC_BEGIN) | EVENT_BIT(EVENT_SYNC_END),
                 on_event, NULL);
}
