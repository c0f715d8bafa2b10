#include "sim/check/rma/modes.h"
#include "sim/check/rma/transfers.h"

/* One lock or lock_all, up to its unlock. */
typedef struct {
  int rank, target;
  gboolean exclusive, no_check;
  Site site;
  Gate *gate;
  GArray *granted; /* the targets that have granted it, or SYNC_ALL_TARGETS */
  Moment release;  /* once the unlock has begun */
  GList link;      /* among the open epochs on its target */
} Epoch;

typedef struct {
  int rank;
  Site site;
  Stamp stamp;
} Closed;

/* The epochs of one kind on one target, or on all. */
typedef struct {
  GQueue open[2]; /* without and with MPI_MODE_NOCHECK */
  Closed last[2];
  Clock *released; /* what those who were granted the lock knew at their unlock */
} Users;

struct LockState {
  GHashTable *epochs; /* of this origin, by target */
  Users users[2];     /* of this target: shared, exclusive */
};

struct WindowLocks {
  Users all;            /* lock_all */
  Clock *any_exclusive; /* as Users.released, over all targets */
};

static void
epoch_free(gpointer data)
{
  Epoch *epoch = data;

  gate_unref(epoch->gate);
  g_array_unref(epoch->granted);
  moment_clear(&epoch->release);
  g_free(epoch);
}

static struct LockState *
state_of(Part *part)
{
  if (part->window->locks == NULL)
    part->window->locks = g_new0(struct WindowLocks, 1);
  if (part->locks == NULL) {
    part->locks = g_new0(struct LockState, 1);
    part->locks->epochs = g_hash_table_new_full(NULL, NULL, NULL, epoch_free);
  }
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
  Epoch *epoch = g_hash_table_lookup(origin->locks->epochs, GINT_TO_POINTER(target));
  return epoch != NULL
             ? epoch
             : g_hash_table_lookup(origin->locks->epochs, GINT_TO_POINTER(SYNC_ALL_TARGETS));
}

/* ---- Promises and exposure ---- */

static void
report_no_check(Checker *checker, const Epoch *epoch, int target, int other_rank, Site other_site)
{
  const int promiser = epoch->no_check ? epoch->rank : other_rank;
  const int rival = epoch->no_check ? other_rank : epoch->rank;

  REPORT(
      checker, RULE_RMA_ASSERT,
      "drop MPI_MODE_NOCHECK, or order the two epochs with a message or barrier",
      party_new(promiser, epoch->no_check ? epoch->site : other_site,
                "rank %d locks rank %d's window with MPI_MODE_NOCHECK, but rank %d may hold or ask "
                "for a conflicting lock meanwhile",
                promiser, target, rival),
      party_new(rival, epoch->no_check ? other_site : epoch->site, "rank %d locks it here", rival));
}

/* The epoch conflicts with these users. If either side promised otherwise, they must be ordered. */
static void
check_against(Checker *checker, const Epoch *epoch, int target, const Users *users)
{
  for (int no_check = !epoch->no_check; no_check <= TRUE; no_check++) {
    const Epoch *open =
        users->open[no_check].head != NULL ? users->open[no_check].head->data : NULL;
    const Closed *last = &users->last[no_check];
    if (open != NULL)
      report_no_check(checker, epoch, target, open->rank, open->site);
    else if (last->stamp.tick != 0 &&
             !moment_knows(&checker->ranks[epoch->rank].present, last->stamp))
      report_no_check(checker, epoch, target, last->rank, last->site);
  }
}

static void
check_target(Checker *checker, const Epoch *epoch, Part *target)
{
  Site posted_at = NULL;

  if (target->hints.no_locks)
    REPORT(checker, RULE_RMA_ASSERT, "create the window without the info key no_locks",
           party_new(epoch->rank, epoch->site,
                     "rank %d locks rank %d's window, for which no_locks was promised", epoch->rank,
                     target->rank),
           party_new(target->rank, target->created_at, "rank %d creates it here", target->rank));
  if (pscw_is_exposed(target, &posted_at))
    REPORT(checker, RULE_RMA_SYNC,
           "a window may not be locked and exposed at once: order the wait before the lock with a "
           "message or barrier",
           party_new(epoch->rank, epoch->site, "rank %d locks rank %d's window while it is exposed",
                     epoch->rank, target->rank),
           party_new(target->rank, posted_at, "rank %d posts it here", target->rank));
  if (target->locks != NULL)
    check_against(checker, epoch, target->rank, &target->locks->users[TRUE]);
  if (epoch->exclusive) {
    check_against(checker, epoch, target->rank, &state_of(target)->users[FALSE]);
    check_against(checker, epoch, target->rank, &target->window->locks->all);
  }
}

/* ---- Epochs ---- */

void
locks_check_lock(Checker *checker, Part *part, const SyncEvent *sync)
{
  CheckedWindow *window = part->window;
  const int target = sync->kind == SYNC_LOCK_ALL ? SYNC_ALL_TARGETS : sync->target;
  const gboolean exclusive = sync->kind == SYNC_LOCK && sync->exclusive;
  Epoch *epoch = g_new(Epoch, 1);

  *epoch = (Epoch){.rank = part->rank,
                   .target = target,
                   .exclusive = exclusive,
                   .no_check = (sync->assertions & MPI_MODE_NOCHECK) != 0,
                   .site = checker->ranks[part->rank].call.site,
                   .gate = gate_new(exclusive ? "under an exclusive lock" : "under a shared lock"),
                   .granted = g_array_new(FALSE, FALSE, sizeof(int)),
                   .link = {.data = epoch}};
  g_hash_table_insert(state_of(part)->epochs, GINT_TO_POINTER(target), epoch);
  if (target != SYNC_ALL_TARGETS)
    check_target(checker, epoch, window_part(window, target));
  for (int i = 0; target == SYNC_ALL_TARGETS && i < window_size(window); i++)
    check_target(checker, epoch, &window->parts[i]);
  g_queue_push_tail_link(&users_of(window, target, exclusive)->open[epoch->no_check], &epoch->link);
}

static void
pass_on(CheckedWindow *window, const Epoch *epoch, int target)
{
  clock_learn(&users_of(window, target, epoch->exclusive)->released, &epoch->release);
  if (epoch->exclusive)
    clock_learn(&window->locks->any_exclusive, &epoch->release);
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
    clock_join(clock, window->locks->any_exclusive);
  else
    clock_join(clock, users_of(window, lock->target, TRUE)->released);
  if (epoch->exclusive) {
    clock_join(clock, users_of(window, lock->target, FALSE)->released);
    clock_join(clock, window->locks->all.released);
  }
  g_array_append_val(epoch->granted, lock->target);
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

  transfers_complete_remotely(checker, part, epoch->target);
  epoch->release = moment_release(&checker->ranks[part->rank].present);
  g_queue_unlink(&users->open[epoch->no_check], &epoch->link);
  users->last[epoch->no_check] = (Closed){epoch->rank, epoch->site, epoch->release.stamp};
  for (guint i = 0; i < epoch->granted->len; i++)
    pass_on(part->window, epoch, g_array_index(epoch->granted, int, i));
}

void
locks_check_unlocked(Checker *checker, Part *part, const SyncEvent *sync)
{
  const Epoch *epoch = find_epoch(part, sync->target);

  clock_join(&checker->ranks[part->rank].present.clock, epoch->gate->clock);
  transfers_retire(checker, part, epoch->target);
  g_hash_table_remove(part->locks->epochs, GINT_TO_POINTER(epoch->target));
}

static void
learn_gate(G_GNUC_UNUSED gpointer target, gpointer epoch, gpointer clock)
{
  clock_join(clock, ((Epoch *) epoch)->gate->clock);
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
    learn_gate(NULL, epoch, clock);
  else
    g_hash_table_foreach(state_of(part)->epochs, learn_gate, clock);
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
find_open(const Users *users, int except_rank, gboolean granted)
{
  for (int no_check = FALSE; no_check <= TRUE; no_check++)
    for (const GList *link = users->open[no_check].head; link != NULL; link = link->next) {
      const Epoch *epoch = link->data;
      if (epoch->rank != except_rank && (!granted || epoch->granted->len > 0))
        return epoch;
    }
  return NULL;
}

/* Another rank's epoch on the target that a lock of this kind would conflict with. */
static const Epoch *
find_rival(Part *target, int rank, gboolean exclusive, gboolean granted)
{
  const struct LockState *state = state_of(target);
  const Epoch *rival = find_open(&state->users[TRUE], rank, granted);

  if (rival == NULL && exclusive)
    rival = find_open(&state->users[FALSE], rank, granted);
  if (rival == NULL && exclusive)
    rival = find_open(&target->window->locks->all, rank, granted);
  return rival;
}

int
locks_find_holder(Part *part, Site *locked_at)
{
  const Epoch *holder = part->window->locks == NULL ? NULL : find_rival(part, -1, TRUE, FALSE);

  if (holder == NULL)
    return -1;
  *locked_at = holder->site;
  return holder->rank;
}

Awaited
locks_awaited(Part *origin, int target)
{
  for (int i = 0; i < window_size(origin->window); i++) {
    Part *part = target == SYNC_ALL_TARGETS ? &origin->window->parts[i]
                                            : window_part(origin->window, target);
    const Epoch *own = find_epoch(origin, part->rank);
    const Epoch *rival = own == NULL ? NULL : find_rival(part, origin->rank, own->exclusive, TRUE);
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
    g_hash_table_unref(state->epochs);
    clock_unref(state->users[FALSE].released);
    clock_unref(state->users[TRUE].released);
  }
  if (window->locks == NULL)
    return;
  clock_unref(window->locks->all.released);
  clock_unref(window->locks->any_exclusive);
  g_free(window->locks);
}
