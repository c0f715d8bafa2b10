#include "sim/check/rma/access.h"
#include "sim/check/rma/modes.h"
#include "sim/check/rma/transfers.h"
#include "sim/runtime/group.h"

typedef struct {
  gboolean made, no_check;
  Site site;
} Half;

/* One post and the start that it matches. Counted by g_rc_box. */
typedef struct {
  int origin, target;
  Half post, start;
  Stamp posted;
  Gate *gate;
  gboolean completed;
  Moment completion;
  GSList *accesses; /* for the target's wait to complete */
} Meeting;

struct PscwState {
  GHashTable *unmatched; /* by origin: a queue of this target's meetings that have one half */
  GPtrArray *exposure;   /* the meetings of its post */
  GHashTable *access;    /* by target: the meetings of its start */
  gboolean exposed;
  Site posted_at;
};

static void
meeting_clear(gpointer data)
{
  Meeting *meeting = data;

  gate_unref(meeting->gate);
  moment_clear(&meeting->completion);
  g_slist_free_full(meeting->accesses, access_unref);
}

static void
meeting_unref(gpointer meeting)
{
  g_rc_box_release_full(meeting, meeting_clear);
}

static void
queue_free(gpointer queue)
{
  g_queue_free_full(queue, meeting_unref);
}

static struct PscwState *
state_of(Part *part)
{
  if (part->pscw == NULL) {
    part->pscw = g_new0(struct PscwState, 1);
    part->pscw->unmatched = g_hash_table_new_full(NULL, NULL, NULL, queue_free);
    part->pscw->exposure = g_ptr_array_new_with_free_func(meeting_unref);
    part->pscw->access = g_hash_table_new_full(NULL, NULL, NULL, meeting_unref);
  }
  return part->pscw;
}

/* The n-th post for an origin matches that origin's n-th start. Returns a reference. */
static Meeting *
next_meeting(Part *target, int origin, gboolean posts)
{
  GHashTable *unmatched = state_of(target)->unmatched;
  GQueue *queue = g_hash_table_lookup(unmatched, GINT_TO_POINTER(origin));

  if (queue == NULL)
    g_hash_table_insert(unmatched, GINT_TO_POINTER(origin), queue = g_queue_new());
  if (queue->head != NULL && ((Meeting *) queue->head->data)->post.made != posts)
    return g_queue_pop_head(queue);

  Meeting *meeting = g_rc_box_new(Meeting);
  *meeting = (Meeting){
      .origin = origin, .target = target->rank, .gate = gate_new("between start and complete")};
  g_queue_push_tail(queue, meeting);
  return g_rc_box_acquire(meeting);
}

static void
check_no_check(Checker *checker, const Meeting *meeting, gboolean post_came_before)
{
  const Half *post = &meeting->post, *start = &meeting->start;

  if (!post->made || !start->made)
    return;
  if (post->no_check != start->no_check)
    REPORT(checker, RULE_RMA_ASSERT,
           "give MPI_MODE_NOCHECK to both a start and the posts that it matches, or to neither",
           party_new(meeting->origin, start->site,
                     "rank %d %s MPI_Win_start MPI_MODE_NOCHECK, but rank %d's matching post %s it",
                     meeting->origin, start->no_check ? "gives" : "does not give", meeting->target,
                     post->no_check ? "has" : "lacks"),
           party_new(meeting->target, post->site, "rank %d posts here", meeting->target));
  else if (start->no_check && !post_came_before)
    REPORT(
        checker, RULE_RMA_ASSERT,
        "put a barrier or a message between the post and the start, or drop MPI_MODE_NOCHECK",
        party_new(
            meeting->origin, start->site,
            "rank %d promises MPI_Win_start MPI_MODE_NOCHECK, but nothing makes rank %d post first",
            meeting->origin, meeting->target),
        party_new(meeting->target, post->site, "rank %d posts here", meeting->target));
}

static void
check_not_locked(Checker *checker, Part *part)
{
  Site locked_at = NULL;
  const int holder = locks_find_holder(part, &locked_at);

  if (holder >= 0)
    REPORT(checker, RULE_RMA_SYNC,
           "a window may not be locked and exposed at once: order the unlock before the post with "
           "a message or barrier",
           party_new(part->rank, checker->ranks[part->rank].call.site,
                     "rank %d posts its window while rank %d has it locked", part->rank, holder),
           party_new(holder, locked_at, "rank %d locks it here", holder));
}

void
pscw_check_post(Checker *checker, Part *part, const SyncEvent *sync)
{
  CheckedRank *rank = &checker->ranks[part->rank];
  struct PscwState *state = state_of(part);

  clock_learn(&rank->present.clock, &rank->present);
  check_not_locked(checker, part);
  state->exposed = TRUE;
  state->posted_at = rank->call.site;
  for (int i = 0; i < group_size(sync->group); i++) {
    Meeting *meeting = next_meeting(part, group_world_rank(sync->group, i), TRUE);
    meeting->post = (Half){TRUE, (sync->assertions & MPI_MODE_NOCHECK) != 0, rank->call.site};
    meeting->posted = rank->present.stamp;
    meeting->gate->clock = clock_ref(rank->present.clock);
    if (sync->assertions & MPI_MODE_NOPUT)
      gate_promise_no_put(meeting->gate, part->rank, rank->call.site);
    check_no_check(checker, meeting, FALSE);
    g_ptr_array_add(state->exposure, meeting);
  }
  moment_advance(&rank->present);
}

void
pscw_check_start(Checker *checker, Part *part, const SyncEvent *sync)
{
  const CheckedRank *rank = &checker->ranks[part->rank];

  for (int i = 0; i < group_size(sync->group); i++) {
    const int target = group_world_rank(sync->group, i);
    Meeting *meeting = next_meeting(window_part(part->window, target), part->rank, FALSE);
    meeting->start = (Half){TRUE, (sync->assertions & MPI_MODE_NOCHECK) != 0, rank->call.site};
    check_no_check(checker, meeting, moment_knows(&rank->present, meeting->posted));
    g_hash_table_insert(state_of(part)->access, GINT_TO_POINTER(target), meeting);
  }
}

/* A start need not wait for the posts, except that it guards loads and stores of shared memory. */
void
pscw_check_started(Checker *checker, Part *part, const SyncEvent *sync)
{
  for (int i = 0; part->window->flavor == MPI_WIN_FLAVOR_SHARED && i < group_size(sync->group); i++)
    clock_join(&checker->ranks[part->rank].present.clock,
               pscw_gate(part, group_world_rank(sync->group, i))->clock);
}

void
pscw_check_complete(Checker *checker, Part *part, const SyncEvent *sync)
{
  Moment *present = &checker->ranks[part->rank].present;

  transfers_complete_locally(checker, part, SYNC_ALL_TARGETS);
  for (int i = 0; i < group_size(sync->group); i++) {
    const int target = group_world_rank(sync->group, i);
    Meeting *meeting = g_hash_table_lookup(state_of(part)->access, GINT_TO_POINTER(target));
    transfers_hand_over(part, target, &meeting->accesses);
    meeting->completed = TRUE;
    meeting->completion = moment_release(present);
  }
}

void
pscw_check_completed(Checker *checker, Part *part, G_GNUC_UNUSED const SyncEvent *sync)
{
  transfers_retire(checker, part, SYNC_ALL_TARGETS);
  g_hash_table_remove_all(state_of(part)->access);
}

void
pscw_check_wait(G_GNUC_UNUSED Checker *checker, Part *part, G_GNUC_UNUSED const SyncEvent *sync)
{
  state_of(part)->exposed = FALSE;
}

/* Only now are the origins' updates complete: their own MPI_Win_complete says nothing of it. */
void
pscw_check_waited(Checker *checker, Part *part, G_GNUC_UNUSED const SyncEvent *sync)
{
  Moment *present = &checker->ranks[part->rank].present;
  GPtrArray *exposure = state_of(part)->exposure;
  const Stamp now = moment_advance(present);

  for (guint i = 0; i < exposure->len; i++) {
    const Meeting *meeting = exposure->pdata[i];
    clock_learn(&present->clock, &meeting->completion);
    for (const GSList *link = meeting->accesses; link != NULL; link = link->next)
      ((Access *) link->data)->done[1] = now;
  }
  g_ptr_array_set_size(exposure, 0);
}

Gate *
pscw_gate(Part *origin, int target)
{
  const Meeting *meeting = origin->pscw == NULL
                               ? NULL
                               : g_hash_table_lookup(origin->pscw->access, GINT_TO_POINTER(target));
  return meeting == NULL ? NULL : meeting->gate;
}

gboolean
pscw_is_exposed(const Part *part, Site *posted_at)
{
  if (part->pscw == NULL || !part->pscw->exposed)
    return FALSE;
  *posted_at = part->pscw->posted_at;
  return TRUE;
}

static gboolean
lacks_post(G_GNUC_UNUSED gpointer target, gpointer meeting, G_GNUC_UNUSED gpointer data)
{
  return !((Meeting *) meeting)->post.made;
}

Awaited
pscw_awaited(Part *part, gboolean as_target)
{
  const struct PscwState *state = state_of(part);
  const Meeting *meeting = as_target ? NULL : g_hash_table_find(state->access, lacks_post, NULL);

  if (meeting != NULL)
    return (Awaited){meeting->target, g_strdup("to call MPI_Win_post")};
  for (guint i = 0; as_target && i < state->exposure->len; i++) {
    meeting = state->exposure->pdata[i];
    if (!meeting->completed)
      return (Awaited){meeting->origin, g_strdup(meeting->start.made ? "to call MPI_Win_complete"
                                                                     : "to call MPI_Win_start")};
  }
  return (Awaited){-1, NULL};
}

void
pscw_clear(Part *part)
{
  if (part->pscw == NULL)
    return;
  g_hash_table_unref(part->pscw->unmatched);
  g_ptr_array_unref(part->pscw->exposure);
  g_hash_table_unref(part->pscw->access);
  g_free(part->pscw);
}
