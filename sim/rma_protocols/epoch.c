#include "sim/rma_protocols/epoch.h"

#include "sim/rma_protocols/target.h"

#define STATE(access) (1U << (access))
#define NO_EPOCH (STATE(ACCESS_NONE) | STATE(ACCESS_MAYBE_FENCE))
#define PASSIVE (STATE(ACCESS_LOCK) | STATE(ACCESS_LOCK_ALL))

typedef struct {
  const char *text, *remedy;
} Complaint;

static const Complaint still_open[] = {
    [ACCESS_FENCE] = {"a fence epoch with operations in it is still open",
                      "close that epoch with MPI_Win_fence first"},
    [ACCESS_START] = {"the access epoch of MPI_Win_start is still open",
                      "close that epoch with MPI_Win_complete first"},
    [ACCESS_LOCK] = {"it still holds a lock from MPI_Win_lock",
                     "release each lock with MPI_Win_unlock first"},
    [ACCESS_LOCK_ALL] = {"the epoch of MPI_Win_lock_all is still open",
                         "close that epoch with MPI_Win_unlock_all first"},
};

static const Complaint still_exposed = {"the exposure epoch of MPI_Win_post is still open",
                                        "close that epoch with MPI_Win_wait first"};
static const Complaint not_exposed = {"no exposure epoch is open",
                                      "open one with MPI_Win_post first"};
static const Complaint self_locked = {
    "it holds a lock on its own window, which cannot be locked and exposed at once",
    "release the lock before MPI_Win_post"};
static const Complaint not_started = {"no access epoch of MPI_Win_start is open",
                                      "open one with MPI_Win_start first"};
static const Complaint not_locked = {
    "it holds no lock from MPI_Win_lock",
    "pair each MPI_Win_unlock with an earlier MPI_Win_lock of the same rank"};
static const Complaint not_locked_all = {
    "no epoch of MPI_Win_lock_all is open",
    "pair each MPI_Win_unlock_all with an earlier MPI_Win_lock_all"};
static const Complaint not_passive = {
    "this call is only allowed in a passive-target epoch, and none is open",
    "use it between MPI_Win_lock and MPI_Win_unlock, or their _all forms"};
static const Complaint no_access = {
    "no access epoch is open on the window",
    "open one with MPI_Win_lock, MPI_Win_lock_all, MPI_Win_start, or MPI_Win_fence without "
    "MPI_MODE_NOSUCCEED"};

/* The access states that allow each call, and what is missing in the others. Where nothing is,
 * the epoch that is open stands in the way. */
static const struct {
  guint from;
  const Complaint *missing;
} moves[] = {
    [SYNC_FENCE] = {NO_EPOCH | STATE(ACCESS_FENCE), NULL},
    [SYNC_POST] = {~STATE(ACCESS_FENCE), NULL},
    [SYNC_START] = {NO_EPOCH, NULL},
    [SYNC_COMPLETE] = {STATE(ACCESS_START), &not_started},
    [SYNC_WAIT] = {~0U, NULL},
    [SYNC_LOCK] = {NO_EPOCH | STATE(ACCESS_LOCK), NULL},
    [SYNC_UNLOCK] = {STATE(ACCESS_LOCK), &not_locked},
    [SYNC_LOCK_ALL] = {NO_EPOCH, NULL},
    [SYNC_UNLOCK_ALL] = {STATE(ACCESS_LOCK_ALL), &not_locked_all},
    [SYNC_FLUSH] = {PASSIVE, &not_passive},
    [SYNC_FLUSH_LOCAL] = {PASSIVE, &not_passive},
    [SYNC_MEMORY] = {PASSIVE, &not_passive},
};

static int
refuse(const Window *window, const Complaint *complaint)
{
  process_misuse(window->process, MPI_ERR_RMA_SYNC, RULE_RMA_SYNC, "%s", complaint->text);
  window->process->misuse.remedy = complaint->remedy;
  return MPI_ERR_RMA_SYNC;
}

/* The complaint's text follows "its target, rank N, ". */
static int
refuse_target(const Window *window, int rank, const Complaint *complaint)
{
  g_autofree char *text =
      g_strdup_printf("its target, rank %d, %s", window_world_rank(window, rank), complaint->text);
  return refuse(window, &(Complaint){text, complaint->remedy});
}

static gboolean
is_locked(const Window *window, int rank)
{
  const Target *target = target_find(window, rank);
  return window->epoch.access == ACCESS_LOCK_ALL ||
         (target != NULL && target->lock != TARGET_UNLOCKED);
}

static int
require_lock(const Window *window, int rank)
{
  static const Complaint unlocked = {"is not among the ranks that it has locked",
                                     "lock that rank with MPI_Win_lock first"};
  return is_locked(window, rank) ? MPI_SUCCESS : refuse_target(window, rank, &unlocked);
}

static int
check_lock(const Window *window, int rank)
{
  static const Complaint twice = {"is locked by it already",
                                  "release that lock with MPI_Win_unlock first"};
  if (window->epoch.exposure == EXPOSURE_POSTED &&
      (rank == SYNC_ALL_TARGETS || rank == window->comm->rank))
    return refuse(window, &still_exposed);
  if (rank != SYNC_ALL_TARGETS && is_locked(window, rank))
    return refuse_target(window, rank, &twice);
  return MPI_SUCCESS;
}

/* What a call needs of the exposure state and of its target. */
static int
check_conditions(const Window *window, const Sync *sync)
{
  const gboolean exposed = window->epoch.exposure == EXPOSURE_POSTED;
  switch (sync->kind) {
  case SYNC_FENCE:
    return exposed ? refuse(window, &still_exposed) : MPI_SUCCESS;
  case SYNC_POST:
    if (is_locked(window, window->comm->rank))
      return refuse(window, &self_locked);
    return exposed ? refuse(window, &still_exposed) : MPI_SUCCESS;
  case SYNC_WAIT:
    return exposed ? MPI_SUCCESS : refuse(window, &not_exposed);
  case SYNC_LOCK:
  case SYNC_LOCK_ALL:
    return check_lock(window, sync->rank);
  default:
    return sync->rank == SYNC_ALL_TARGETS ? MPI_SUCCESS : require_lock(window, sync->rank);
  }
}

static Epoch
state_after(Epoch epoch, const Sync *sync)
{
  switch (sync->kind) {
  case SYNC_FENCE:
    epoch.access = sync->assertions & MPI_MODE_NOSUCCEED ? ACCESS_NONE : ACCESS_MAYBE_FENCE;
    break;
  case SYNC_POST:
    epoch.access = epoch.access == ACCESS_MAYBE_FENCE ? ACCESS_NONE : epoch.access;
    epoch.exposure = EXPOSURE_POSTED;
    epoch.exposure_group = sync->group;
    break;
  case SYNC_WAIT:
    epoch.exposure = EXPOSURE_CLOSED;
    epoch.exposure_group = NULL;
    break;
  case SYNC_START:
    epoch.access = ACCESS_START;
    epoch.access_group = sync->group;
    break;
  case SYNC_COMPLETE:
  case SYNC_UNLOCK_ALL:
    epoch.access = ACCESS_NONE;
    epoch.access_group = NULL;
    break;
  case SYNC_LOCK:
  case SYNC_UNLOCK:
    epoch.locks += sync->kind == SYNC_LOCK ? 1 : -1;
    epoch.access = epoch.locks > 0 ? ACCESS_LOCK : ACCESS_NONE;
    break;
  case SYNC_LOCK_ALL:
    epoch.access = ACCESS_LOCK_ALL;
    break;
  default:
    break;
  }
  return epoch;
}

int
epoch_transition(const Window *window, const Sync *sync, Epoch *next)
{
  const AccessState access = window->epoch.access;
  const Complaint *missing = moves[sync->kind].missing;
  *next = state_after(window->epoch, sync);
  if (!(moves[sync->kind].from & STATE(access)))
    return refuse(window, missing != NULL ? missing : &still_open[access]);
  return check_conditions(window, sync);
}

static void
replace_group(Group **slot, Group *group)
{
  if (*slot == group)
    return;
  g_clear_pointer(slot, group_unref);
  *slot = group != NULL ? group_ref(group) : NULL;
}

void
epoch_enter(Window *window, Epoch next)
{
  Epoch *epoch = &window->epoch;
  const gboolean changed = next.access != epoch->access || next.exposure != epoch->exposure;
  replace_group(&epoch->access_group, next.access_group);
  replace_group(&epoch->exposure_group, next.exposure_group);
  *epoch = next;
  if (changed)
    ENDPOINT_EMIT(window->endpoint, EVENT_EPOCH,
                  event.epoch = (EpochEvent){window->id, next.access, next.exposure});
}

void
epoch_clear(Epoch *epoch)
{
  replace_group(&epoch->access_group, NULL);
  replace_group(&epoch->exposure_group, NULL);
}

int
epoch_admit_operation(const Window *window, int rank, gboolean needs_lock)
{
  static const Complaint outside_group = {"is not in the group given to MPI_Win_start",
                                          "add that rank to the group, and have it post"};
  const Epoch *epoch = &window->epoch;
  if (STATE(epoch->access) & PASSIVE)
    return require_lock(window, rank);
  if (needs_lock)
    return refuse(window, &not_passive);
  if (epoch->access == ACCESS_NONE)
    return refuse(window, &no_access);
  if (epoch->access == ACCESS_START &&
      group_rank_of(epoch->access_group, window_world_rank(window, rank)) == GROUP_ABSENT)
    return refuse_target(window, rank, &outside_group);
  return MPI_SUCCESS;
}

void
epoch_note_operation(Window *window)
{
  if (window->epoch.access != ACCESS_MAYBE_FENCE)
    return;
  Epoch next = window->epoch;
  next.access = ACCESS_FENCE;
  epoch_enter(window, next);
}

int
epoch_admit_new_counters(const Window *window)
{
  const AccessState access = window->epoch.access;
  return STATE(access) & NO_EPOCH ? MPI_SUCCESS : refuse(window, &still_open[access]);
}

int
epoch_admit_free(const Window *window)
{
  const int error = epoch_admit_new_counters(window);
  return error == MPI_SUCCESS && window->epoch.exposure == EXPOSURE_POSTED
             ? refuse(window, &still_exposed)
             : error;
}
