#include "sim/check/rma/synchronisation.h"

#include "sim/check/rma/areas.h"
#include "sim/check/rma/memory_barriers.h"
#include "sim/check/rma/modes.h"
#include "sim/check/rma/notifications.h"
#include "sim/check/rma/transfers.h"
#include "sim/runtime/group.h"

typedef struct {
  SyncHandler *begin, *end;
  /* Under the separate model, whether the call brings the public or the private copy up to date. */
  gboolean publishes, refreshes;
} SyncRule;

static const SyncRule rules[] = {
    [SYNC_FENCE] = {fence_check_begin, fence_check_end, TRUE, TRUE},
    [SYNC_POST] = {pscw_check_post, NULL, TRUE, FALSE},
    [SYNC_START] = {pscw_check_start, pscw_check_started, FALSE, FALSE},
    [SYNC_COMPLETE] = {pscw_check_complete, pscw_check_completed, FALSE, FALSE},
    [SYNC_WAIT] = {pscw_check_wait, pscw_check_waited, FALSE, TRUE},
    [SYNC_LOCK] = {locks_check_lock, locks_check_locked, FALSE, TRUE},
    [SYNC_UNLOCK] = {locks_check_unlock, locks_check_unlocked, TRUE, FALSE},
    [SYNC_LOCK_ALL] = {locks_check_lock, locks_check_locked, FALSE, TRUE},
    [SYNC_UNLOCK_ALL] = {locks_check_unlock, locks_check_unlocked, TRUE, FALSE},
    [SYNC_FLUSH] = {NULL, locks_check_flushed, FALSE, FALSE},
    [SYNC_FLUSH_LOCAL] = {NULL, locks_check_flushed, FALSE, FALSE},
    [SYNC_MEMORY] = {NULL, NULL, TRUE, TRUE},
};

static void
check_no_store(Checker *checker, const Part *part, const SyncEvent *sync)
{
  const CallEvent call = checker->ranks[part->rank].call;

  if ((sync->kind == SYNC_FENCE || sync->kind == SYNC_POST) &&
      (sync->assertions & MPI_MODE_NOSTORE) && part->written_areas.length > 0)
    REPORT(checker, RULE_RMA_ASSERT,
           "drop MPI_MODE_NOSTORE where the rank has written to its own window",
           party_new(part->rank, call,
                     "rank %d promises %s MPI_MODE_NOSTORE, but has written to its window since it "
                     "last synchronised",
                     part->rank, call.name),
           party_new(part->rank, part->updated_at, "rank %d writes to it here", part->rank));
}

static void
publish_stores(Checker *checker, Part *part)
{
  const Stamp now = moment_advance(&checker->ranks[part->rank].present);

  for (guint i = 0; i < part->unpublished->len; i++)
    ((Access *) part->unpublished->pdata[i])->done[0] = now;
  g_ptr_array_set_size(part->unpublished, 0);
}

void
synchronisation_on_begin(Checker *checker, const Event *event)
{
  const SyncEvent *sync = event->sync;
  CheckedRank *rank = &checker->ranks[event->rank];
  Part *part = windows_find_part(checker, sync->window, event->rank);

  rank->syncing = part;
  rank->sync_kind = sync->kind;
  rank->sync_target = sync->target;
  check_no_store(checker, part, sync);
  areas_note_synchronised(checker, part);
  memory_barriers_release(rank);
  if (part->separate && rules[sync->kind].publishes) {
    /* The results of the gets that this call completes are among the stores. */
    if (sync->kind != SYNC_POST && sync->kind != SYNC_MEMORY)
      transfers_complete_locally(checker, part,
                                 sync->kind == SYNC_UNLOCK ? sync->target : SYNC_ALL_TARGETS);
    publish_stores(checker, part);
  }
  if (rules[sync->kind].begin != NULL)
    rules[sync->kind].begin(checker, part, sync);
}

void
synchronisation_on_end(Checker *checker, const Event *event)
{
  const SyncEvent *sync = event->sync;
  CheckedRank *rank = &checker->ranks[event->rank];
  Part *part = windows_find_part(checker, sync->window, event->rank);

  rank->syncing = NULL;
  if (rules[sync->kind].end != NULL)
    rules[sync->kind].end(checker, part, sync);
  memory_barriers_acquire(rank);
  rank->news += sync->kind == SYNC_FENCE || sync->kind == SYNC_WAIT;
  if (part->separate && rules[sync->kind].refreshes) {
    moment_clear(&part->refreshed);
    part->refreshed = moment_copy(&rank->present);
  }
}

void
synchronisation_on_lock(Checker *checker, const Event *event)
{
  Part *origin = windows_find_part(checker, event->lock.window, event->rank);

  if (origin != NULL && event->lock.change == LOCK_GRANTED)
    locks_note_granted(origin, &event->lock);
}

static void
check_all_ended(Checker *checker, const Part *part)
{
  CallEvent open;

  if (locks_find_open(part, &open) || pscw_find_open(part, &open) ||
      transfers_find_any(part, &open))
    REPORT(checker, RULE_RMA_SYNC, "end every epoch, and free the window, before MPI_Finalize",
           party_new(part->rank, open, "rank %d never ends the epoch of this %s", part->rank,
                     open.name),
           party_new(part->rank, checker->ranks[part->rank].call, "rank %d finalizes here",
                     part->rank));
}

void
synchronisation_on_finalize(Checker *checker, const Event *event)
{
  GHashTableIter iterator;
  gpointer window = NULL;

  g_hash_table_iter_init(&iterator, checker->windows);
  while (checker->ranks[event->rank].windows > 0 &&
         g_hash_table_iter_next(&iterator, NULL, &window))
    if (group_rank_of(((CheckedWindow *) window)->group, event->rank) != GROUP_ABSENT)
      check_all_ended(checker, window_part(window, event->rank));
}

/* Of the epoch in which the origin now reaches the target. */
static Gate *
gate_to(Checker *checker, Part *origin, int target)
{
  Gate *gate = locks_gate(origin, target);

  if (gate == NULL)
    gate = pscw_gate(origin, target);
  return gate != NULL ? gate : fence_admit(checker, origin, target);
}

void
synchronisation_on_rma(Checker *checker, const Event *event)
{
  Part *origin = windows_find_part(checker, event->rma->window, event->rank);

  if (!transfers_is_idle(event->rma))
    transfers_issue(checker, event, origin, gate_to(checker, origin, event->rma->target));
  else
    notifications_on_issue(checker, event, NULL);
}

Awaited
synchronisation_awaited(Checker *checker, int rank)
{
  const CheckedRank *state = &checker->ranks[rank];

  if (state->syncing == NULL)
    return (Awaited){-1, NULL};
  switch (state->sync_kind) {
  case SYNC_FENCE:
    return fence_awaited(state->syncing);
  case SYNC_START:
  case SYNC_COMPLETE:
  case SYNC_WAIT:
    return pscw_awaited(state->syncing, state->sync_kind == SYNC_WAIT);
  default:
    return locks_awaited(state->syncing, state->sync_target);
  }
}

void
synchronisation_clear(CheckedWindow *window)
{
  fence_clear(window);
  locks_clear(window);
  for (int i = 0; i < window_size(window); i++) {
    pscw_clear(&window->parts[i]);
    transfers_clear(&window->parts[i]);
  }
}
