#include "sim/base/pool.h"
#include "sim/check/rma/modes.h"
#include "sim/check/rma/transfers.h"

/* One lock or lock_all, up to its unlock. */
typedef struct {
  int rank, target;
  gboolean exclusive, no_check;
  CallEvent call;
  Gate *gate;
  gboolean granted; /* by its target, or by any */
  GSList *grantors; /* those of a lock_all that locks on first use */
  Moment release;   /* once the unlock has begun */
  GList link;       /* among the open epochs on its target */
  GList lasting;    /* among those whose unlock has not returned */
  Moment locked;    /* its rank, as the lock was called */
  guint64 news;     /* its rank's, then */
} Epoch;

typedef struct {
  int rank;
  CallEvent call;
  Stamp stamp;
} Closed;

/* The epochs of one kind on one target, or on all. */
typedef struct {
  GQueue open[2]; /* without and with MPI_MODE_NOCHECK */
  GQueue lasting; /* without it, and up to the end of the unlock */
  Closed last[2];
  Closed passed_over[2]; /* the latest that the next to close did not know of */
  FencedCall latest;
  Gathering released; /* the unlocks of those who were granted the lock */
} Users;

struct LockState {
  IdMap epochs;   /* of this origin, by target */
  Users users[2]; /* of this target: shared, exclusive */
  struct LockState *next_news;
  gboolean has_news; /* an exclusive unlock that `any_exclusive` has yet to take in */
};

struct WindowLocks {
  Users all;            /* lock_all */
  Clock *any_exclusive; /* as Users.released, over all targets */
  struct LockState *news;
  int exclusive_epochs;
};

static void
epoch_free(gpointer data)
{
  Epoch *epoch = data;

  gate_unref(epoch->gate);
  g_slist_free(epoch->grantors);
  moment_clear(&epoch->release);
  moment_clear(&epoch->locked);
  pool_free(epoch, sizeof *epoch);
}

static struct LockState *
state_of(Part *part)
{
  if (part->window->locks == NULL)
    part->window->locks = g_new0(struct WindowLocks, 1);
  if (part->locks == NULL)
    part->locks = g_new0(struct LockState, 1);
  return part->locks;
}

static Users *
users_of(CheckedWindow *window, int target, gboolean exclusive)
{
  return target == SYNC_ALL_TARGETS ? &window->locks->all
                                    : &state_of(window_part(window, target))->users[exclusive];
}

/* The origin's epoch that reaches the target, if any. */
static Epoch *
find_epoch(const Part *origin, int target)
{
  if (origin->locks == NULL)
    return NULL;
  Epoch *epoch = id_map_find(&origin->locks->epochs, target);
  return epoch != NULL ? epoch : id_map_find(&origin->locks->epochs, SYNC_ALL_TARGETS);
}

/* One of the users, with or without MPI_MODE_NOCHECK, that is not over for all that the moment
 * knows. Its rank is -1 if there is none. */
static Closed
find_concurrent(const Users *users, gboolean no_check, const Moment *moment)
{
  const Closed *closed[] = {&users->last[no_check], &users->passed_over[no_check]};

  if (users->open[no_check].head != NULL) {
    const Epoch *open = users->open[no_check].head->data;
    return (Closed){.rank = open->rank, .call = open->call};
  }
  for (gsize i = 0; i < G_N_ELEMENTS(closed); i++)
    if (closed[i]->stamp.tick != 0 && !moment_knows(moment, closed[i]->stamp))
      return *closed[i];
  return (Closed){.rank = -1};
}

/* ---- Promises and exposure ---- */

static void
report_no_check(Checker *checker, const Epoch *epoch, int target, int other_rank,
                CallEvent other_call)
{
  const int promiser = epoch->no_check ? epoch->rank : other_rank;
  const int rival = epoch->no_check ? other_rank : epoch->rank;

  REPORT(
      checker, RULE_RMA_ASSERT,
      "drop MPI_MODE_NOCHECK, or order the two epochs with a message or barrier",
      party_new(promiser, epoch->no_check ? epoch->call : other_call,
                "rank %d locks rank %d's window with MPI_MODE_NOCHECK, but rank %d may hold or ask "
                "for a conflicting lock meanwhile",
                promiser, target, rival),
      party_new(rival, epoch->no_check ? other_call : epoch->call, "rank %d locks it here", rival));
}

/* The epoch conflicts with these users. If either side promised otherwise, they must be ordered. */
static void
check_against(Checker *checker, const Epoch *epoch, int target, const Users *users)
{
  for (int no_check = !epoch->no_check; no_check <= TRUE; no_check++) {
    const Closed other = find_concurrent(users, no_check, &checker->ranks[epoch->rank].present);
    if (other.rank >= 0)
      report_no_check(checker, epoch, target, other.rank, other.call);
  }
}

/* A fence exposes a window only if an operation then reaches it. */
static void
check_not_fenced(Checker *checker, FencedCall lock, const Part *target)
{
  if (lock.fences != 0 && lock.fences == target->reached.fences)
    REPORT(checker, RULE_RMA_SYNC,
           "a window may not be locked and exposed at once: end the fence epoch before the lock, "
           "or begin it after the unlock",
           party_new(lock.rank, lock.call,
                     "rank %d locks rank %d's window, which a fence epoch exposes", lock.rank,
                     target->rank),
           party_new(target->reached.rank, target->reached.call,
                     "rank %d accesses it here, between the same fences", target->reached.rank));
}

void
locks_check_fenced(Checker *checker, Part *target)
{
  if (target->window->locks == NULL)
    return;
  check_not_fenced(checker, state_of(target)->users[FALSE].latest, target);
  check_not_fenced(checker, state_of(target)->users[TRUE].latest, target);
  check_not_fenced(checker, target->window->locks->all.latest, target);
}

static void
check_target(Checker *checker, const Epoch *epoch, FencedCall lock, Part *target)
{
  CallEvent posted_at = {0};

  if (target->hints.no_locks)
    REPORT(checker, RULE_RMA_ASSERT, "create the window without the info key no_locks",
           party_new(epoch->rank, epoch->call,
                     "rank %d locks rank %d's window, for which no_locks was promised", epoch->rank,
                     target->rank),
           party_new(target->rank, target->created_at, "rank %d creates it here", target->rank));
  check_not_fenced(checker, lock, target);
  if (pscw_may_be_exposed(target, &checker->ranks[epoch->rank].present, &posted_at))
    REPORT(checker, RULE_RMA_SYNC,
           "a window may not be locked and exposed at once: order the wait before the lock with a "
           "message or barrier",
           party_new(epoch->rank, epoch->call,
                     "rank %d locks rank %d's window while it may be exposed", epoch->rank,
                     target->rank),
           party_new(target->rank, posted_at, "rank %d posts it here", target->rank));
  if (target->locks != NULL)
    check_against(checker, epoch, target->rank, &target->locks->users[TRUE]);
  if (epoch->exclusive) {
    check_against(checker, epoch, target->rank, &state_of(target)->users[FALSE]);
    check_against(checker, epoch, target->rank, &target->window->locks->all);
  }
}

/* ---- Locks that MPI lets block ---- */

/* The epoch, which is ending, has waited for something that a rival did after its own lock call.
 * Had this lock been granted first, and that call blocked, neither would have got on. */
static void
check_waits_for_rival(Checker *checker, const Epoch *epoch, int target, const Users *rivals)
{
  for (const GList *link = rivals->lasting.head; link != NULL; link = link->next) {
    const Epoch *rival = link->data;
    const Stamp locked = rival->locked.stamp;
    if (rival->rank == epoch->rank || clock_knows(epoch->locked.clock, locked) ||
        clock_knows(epoch->gate->clock, locked) ||
        !clock_knows(checker->ranks[epoch->rank].present.clock, locked))
      continue;
    WARN(checker, WARNING_UNSAFE,
         "do not wait for another rank while holding a lock that it may be asking for",
         party_new(rival->rank, rival->call,
                   "rank %d is sure to get past this %s only if the library defers the lock; "
                   "another may hang in the cycle %d -> %d -> %d",
                   rival->rank, rival->call.name, rival->rank, epoch->rank, rival->rank),
         party_new(epoch->rank, epoch->call,
                   "rank %d locks rank %d's window here, and waits for rank %d before it unlocks",
                   epoch->rank, target, rival->rank));
    return;
  }
}

static void
check_blocking(Checker *checker, CheckedWindow *window, const Epoch *epoch)
{
  if (epoch->no_check || window->locks->exclusive_epochs == 0 ||
      epoch->news == checker->ranks[epoch->rank].news)
    return;
  for (int i = 0; epoch->target == SYNC_ALL_TARGETS && i < window_size(window); i++)
    if (window->parts[i].locks != NULL)
      check_waits_for_rival(checker, epoch, window->parts[i].rank,
                            &window->parts[i].locks->users[TRUE]);
  if (epoch->target != SYNC_ALL_TARGETS)
    check_waits_for_rival(checker, epoch, epoch->target, users_of(window, epoch->target, TRUE));
  if (epoch->exclusive) {
    check_waits_for_rival(checker, epoch, epoch->target, users_of(window, epoch->target, FALSE));
    check_waits_for_rival(checker, epoch, epoch->target, &window->locks->all);
  }
}

/* ---- Epochs ---- */

void
locks_check_lock(Checker *checker, Part *part, const SyncEvent *sync)
{
  CheckedWindow *window = part->window;
  const int target = sync->kind == SYNC_LOCK_ALL ? SYNC_ALL_TARGETS : sync->target;
  const gboolean exclusive = sync->kind == SYNC_LOCK && sync->exclusive;
  Epoch *epoch = pool_alloc(sizeof *epoch);

  *epoch = (Epoch){.rank = part->rank,
                   .target = target,
                   .exclusive = exclusive,
                   .no_check = (sync->assertions & MPI_MODE_NOCHECK) != 0,
                   .call = checker->ranks[part->rank].call,
                   .gate = gate_new(exclusive ? "under an exclusive lock" : "under a shared lock"),
                   .link = {.data = epoch},
                   .lasting = {.data = epoch},
                   .news = checker->ranks[part->rank].news};
  id_map_set(&state_of(part)->epochs, target, epoch);

  Users *users = users_of(window, target, exclusive);
  users->latest = (FencedCall){part->fences, part->rank, epoch->call};
  window->restricts_locks |= exclusive;
  if (window->restricts_locks && target != SYNC_ALL_TARGETS)
    check_target(checker, epoch, users->latest, window_part(window, target));
  for (int i = 0; window->restricts_locks && target == SYNC_ALL_TARGETS && i < window_size(window);
       i++)
    check_target(checker, epoch, users->latest, &window->parts[i]);
  g_queue_push_tail_link(&users->open[epoch->no_check], &epoch->link);
  if (epoch->no_check)
    return;
  moment_advance(&checker->ranks[part->rank].present);
  epoch->locked = moment_copy(&checker->ranks[part->rank].present);
  g_queue_push_tail_link(&users->lasting, &epoch->lasting);
  window->locks->exclusive_epochs += exclusive;
}

static void
pass_on(CheckedWindow *window, const Epoch *epoch, int target)
{
  gathering_add(&users_of(window, target, epoch->exclusive)->released, &epoch->release);
  if (!epoch->exclusive)
    return;

  struct LockState *state = state_of(window_part(window, target));
  if (!state->has_news) {
    state->has_news = TRUE;
    state->next_news = window->locks->news;
    window->locks->news = state;
  }
}

/* Only a lock_all needs this, so it is brought up to date only then. */
static Clock *
all_exclusive_unlocks(struct WindowLocks *locks)
{
  for (; locks->news != NULL; locks->news = locks->news->next_news) {
    clock_join(&locks->any_exclusive, gathering_clock(&locks->news->users[TRUE].released));
    locks->news->has_news = FALSE;
  }
  return locks->any_exclusive;
}

void
locks_note_granted(Part *origin, const LockEvent *lock)
{
  CheckedWindow *window = origin->window;
  Epoch *epoch = find_epoch(origin, lock->target);

  if (epoch == NULL)
    return;
  Clock **clock = &epoch->gate->clock;
  if (lock->target == SYNC_ALL_TARGETS)
    clock_join(clock, all_exclusive_unlocks(window->locks));
  else
    clock_join(clock, gathering_clock(&users_of(window, lock->target, TRUE)->released));
  if (epoch->exclusive) {
    clock_join(clock, gathering_clock(&users_of(window, lock->target, FALSE)->released));
    clock_join(clock, gathering_clock(&window->locks->all.released));
  }
  epoch->granted = TRUE;
  if (lock->target != epoch->target)
    epoch->grantors = g_slist_prepend(epoch->grantors, GINT_TO_POINTER(lock->target));
  /* A lazy protocol asks for the lock only once the unlock has begun. */
  if (epoch->release.stamp.tick != 0)
    pass_on(window, epoch, lock->target);
}

/* A lock need not be held when its call returns, unless it guards loads and stores. */
void
locks_check_locked(Checker *checker, Part *part, const SyncEvent *sync)
{
  const Epoch *epoch = find_epoch(part, sync->target);

  if (epoch->target == part->rank || epoch->target == SYNC_ALL_TARGETS ||
      part->window->flavor == MPI_WIN_FLAVOR_SHARED)
    clock_join(&checker->ranks[part->rank].present.clock, epoch->gate->clock);
}

/* The next holder may have the lock before the unlock returns, so it is passed on now. */
void
locks_check_unlock(Checker *checker, Part *part, const SyncEvent *sync)
{
  Epoch *epoch = find_epoch(part, sync->target);
  Users *users = users_of(part->window, epoch->target, epoch->exclusive);
  Closed *last = &users->last[epoch->no_check];

  check_blocking(checker, part->window, epoch);
  transfers_complete_remotely(checker, part, epoch->target);
  epoch->release = moment_release(&checker->ranks[part->rank].present);
  g_queue_unlink(&users->open[epoch->no_check], &epoch->link);
  if (last->stamp.tick != 0 && !moment_knows(&epoch->release, last->stamp))
    users->passed_over[epoch->no_check] = *last;
  *last = (Closed){epoch->rank, epoch->call, epoch->release.stamp};
  if (epoch->granted && epoch->grantors == NULL)
    pass_on(part->window, epoch, epoch->target);
  for (const GSList *link = epoch->grantors; link != NULL; link = link->next)
    pass_on(part->window, epoch, GPOINTER_TO_INT(link->data));
}

void
locks_check_unlocked(Checker *checker, Part *part, const SyncEvent *sync)
{
  Epoch *epoch = find_epoch(part, sync->target);

  if (!epoch->no_check) {
    g_queue_unlink(&users_of(part->window, epoch->target, epoch->exclusive)->lasting,
                   &epoch->lasting);
    part->window->locks->exclusive_epochs -= epoch->exclusive;
  }
  clock_join(&checker->ranks[part->rank].present.clock, epoch->gate->clock);
  transfers_retire(checker, part, epoch->target);
  epoch_free(id_map_take(&part->locks->epochs, epoch->target));
}

void
locks_check_flushed(Checker *checker, Part *part, const SyncEvent *sync)
{
  Clock **clock = &checker->ranks[part->rank].present.clock;
  Epoch *epoch = find_epoch(part, sync->target);

  if (sync->kind == SYNC_FLUSH_LOCAL) {
    transfers_complete_locally(checker, part, sync->target);
    return;
  }
  if (epoch != NULL)
    clock_join(clock, epoch->gate->clock);
  else
    for (guint i = 0; (epoch = id_map_next(&state_of(part)->epochs, &i)) != NULL;)
      clock_join(clock, epoch->gate->clock);
  transfers_complete_remotely(checker, part, sync->target);
  transfers_retire(checker, part, sync->target);
}

Gate *
locks_gate(Part *origin, int target)
{
  const Epoch *epoch = find_epoch(origin, target);
  return epoch == NULL ? NULL : epoch->gate;
}

/* ---- Who holds what ---- */

static const Epoch *
find_granted(const Users *users, int except_rank)
{
  for (const GList *link = users->open[FALSE].head; link != NULL; link = link->next) {
    const Epoch *epoch = link->data;
    if (epoch->rank != except_rank && epoch->granted)
      return epoch;
  }
  return NULL;
}

/* Another rank's hold on the target that a lock of this kind must wait for. */
static const Epoch *
find_rival(Part *target, int rank, gboolean exclusive)
{
  const struct LockState *state = state_of(target);
  const Epoch *rival = find_granted(&state->users[TRUE], rank);

  if (rival == NULL && exclusive)
    rival = find_granted(&state->users[FALSE], rank);
  if (rival == NULL && exclusive)
    rival = find_granted(&target->window->locks->all, rank);
  return rival;
}

int
locks_find_holder(Part *part, const Moment *moment, CallEvent *locked_at)
{
  if (part->window->locks == NULL)
    return -1;

  const Users *kinds[] = {&state_of(part)->users[TRUE], &state_of(part)->users[FALSE],
                          &part->window->locks->all};
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    for (int no_check = FALSE; no_check <= TRUE; no_check++) {
      const Closed holder = find_concurrent(kinds[i], no_check, moment);
      *locked_at = holder.call;
      if (holder.rank >= 0)
        return holder.rank;
    }
  return -1;
}

gboolean
locks_find_open(const Part *origin, CallEvent *call)
{
  const Epoch *epoch =
      origin->locks == NULL ? NULL : id_map_next(&origin->locks->epochs, &(guint){0});

  if (epoch != NULL)
    *call = epoch->call;
  return epoch != NULL;
}

Awaited
locks_awaited(Part *origin, int target)
{
  for (int i = 0; i < window_size(origin->window); i++) {
    Part *part = target == SYNC_ALL_TARGETS ? &origin->window->parts[i]
                                            : window_part(origin->window, target);
    const Epoch *own = find_epoch(origin, part->rank);
    const Epoch *rival = own == NULL ? NULL : find_rival(part, origin->rank, own->exclusive);
    if (rival != NULL)
      return (Awaited){rival->rank, g_strdup_printf("to unlock rank %d's window", part->rank)};
    if (target != SYNC_ALL_TARGETS)
      break;
  }
  return (Awaited){-1, NULL};
}

void
locks_clear(CheckedWindow *window)
{
  for (int i = 0; i < window_size(window); i++) {
    g_autofree struct LockState *state = window->parts[i].locks;
    if (state == NULL)
      continue;
    id_map_clear(&state->epochs, epoch_free);
    gathering_clear(&state->users[FALSE].released);
    gathering_clear(&state->users[TRUE].released);
  }
  if (window->locks == NULL)
    return;
  gathering_clear(&window->locks->all.released);
  clock_unref(window->locks->any_exclusive);
  g_free(window->locks);
}
