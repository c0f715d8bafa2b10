#include "sim/base/pool.h"
#include "sim/check/calls/strict_replay.h"
#include "sim/check/rma/access.h"
#include "sim/check/rma/modes.h"
#include "sim/check/rma/transfers.h"
#include "sim/runtime/group.h"

typedef struct {
  gboolean made, no_check;
  CallEvent call;
} Half;

/* One post and the start that it matches. Each of the two holds it until its epoch ends. */
typedef struct Meeting Meeting;
struct Meeting {
  int references;
  int origin, target;
  Half post, start;
  Stamp posted;
  Gate *gate;
  gboolean completed;
  Moment completion;
  Access *accesses;                         /* for the target's wait to complete */
  Meeting *next_unmatched, *last_unmatched; /* the first of a queue knows the last */
  Meeting *next_exposed;
  Dependency *on_post, *on_complete;
};

struct PscwState {
  IdMap unmatched;   /* by origin: a queue of this target's meetings that have one half */
  IdMap access;      /* by target: the meetings of its start */
  Meeting *exposure; /* the meetings of its post */
  gboolean started, exposed;
  CallEvent started_at, posted_at;
  Stamp waited; /* when its latest wait began */
};

static void
meeting_unref(gpointer data)
{
  Meeting *meeting = data;

  if (--meeting->references > 0)
    return;
  gate_unref(meeting->gate);
  dependency_unref(meeting->on_post);
  dependency_unref(meeting->on_complete);
  moment_clear(&meeting->completion);
  while (meeting->accesses != NULL) {
    Access *access = meeting->accesses;
    meeting->accesses = access->next_handed;
    access_unref(access);
  }
  pool_free(meeting, sizeof *meeting);
}

static void
queue_free(gpointer first)
{
  for (Meeting *meeting = first, *next = NULL; meeting != NULL; meeting = next) {
    next = meeting->next_unmatched;
    meeting_unref(meeting);
  }
}

static void
end_exposure(struct PscwState *state)
{
  while (state->exposure != NULL) {
    Meeting *meeting = state->exposure;
    state->exposure = meeting->next_exposed;
    meeting_unref(meeting);
  }
}

static struct PscwState *
state_of(Part *part)
{
  if (part->pscw == NULL)
    part->pscw = g_new0(struct PscwState, 1);
  return part->pscw;
}

/* The n-th post for an origin matches that origin's n-th start. Returns a reference. */
static Meeting *
next_meeting(Checker *checker, Part *target, int origin, gboolean posts)
{
  IdMap *unmatched = &state_of(target)->unmatched;
  Meeting *first = id_map_find(unmatched, origin);

  if (first != NULL && first->post.made != posts) {
    id_map_take(unmatched, origin);
    if (first->next_unmatched != NULL) {
      first->next_unmatched->last_unmatched = first->last_unmatched;
      id_map_set(unmatched, origin, first->next_unmatched);
    }
    return first;
  }

  Meeting *meeting = pool_alloc(sizeof *meeting);
  *meeting = (Meeting){.references = 2,
                       .origin = origin,
                       .target = target->rank,
                       .gate = gate_new("between start and complete"),
                       .on_post = dependency_new(checker, 1),
                       .on_complete = dependency_new(checker, 1)};
  if (first == NULL)
    id_map_set(unmatched, origin, first = meeting);
  else
    first->last_unmatched->next_unmatched = meeting;
  return first->last_unmatched = meeting;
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
           party_new(meeting->origin, start->call,
                     "rank %d %s MPI_Win_start MPI_MODE_NOCHECK, but rank %d's matching post %s it",
                     meeting->origin, start->no_check ? "gives" : "does not give", meeting->target,
                     post->no_check ? "has" : "lacks"),
           party_new(meeting->target, post->call, "rank %d posts here", meeting->target));
  else if (start->no_check && !post_came_before)
    REPORT(
        checker, RULE_RMA_ASSERT,
        "put a barrier or a message between the post and the start, or drop MPI_MODE_NOCHECK",
        party_new(
            meeting->origin, start->call,
            "rank %d promises MPI_Win_start MPI_MODE_NOCHECK, but nothing makes rank %d post first",
            meeting->origin, meeting->target),
        party_new(meeting->target, post->call, "rank %d posts here", meeting->target));
}

static void
check_not_locked(Checker *checker, Part *part)
{
  CallEvent locked_at = {0};
  const int holder = locks_find_holder(part, &checker->ranks[part->rank].present, &locked_at);

  if (holder >= 0)
    REPORT(checker, RULE_RMA_SYNC,
           "a window may not be locked and exposed at once: order the unlock before the post with "
           "a message or barrier",
           party_new(part->rank, checker->ranks[part->rank].call,
                     "rank %d posts its window while rank %d may have it locked", part->rank,
                     holder),
           party_new(holder, locked_at, "rank %d locks it here", holder));
}

void
pscw_check_post(Checker *checker, Part *part, const SyncEvent *sync)
{
  CheckedRank *rank = &checker->ranks[part->rank];
  struct PscwState *state = state_of(part);

  clock_learn(&rank->present.clock, &rank->present);
  check_not_locked(checker, part);
  part->window->restricts_locks = TRUE;
  state->exposed = TRUE;
  state->posted_at = rank->call;
  for (int i = group_size(sync->group); i-- > 0;) {
    Meeting *meeting = next_meeting(checker, part, group_world_rank(sync->group, i), TRUE);
    meeting->post = (Half){TRUE, (sync->assertions & MPI_MODE_NOCHECK) != 0, rank->call};
    dependency_add(checker, meeting->on_post, replay_milestone(checker, part->rank));
    meeting->posted = rank->present.stamp;
    meeting->gate->clock = clock_ref(rank->present.clock);
    if (sync->assertions & MPI_MODE_NOPUT)
      gate_promise_no_put(meeting->gate, part->rank, rank->call);
    check_no_check(checker, meeting, FALSE);
    meeting->next_exposed = state->exposure;
    state->exposure = meeting;
  }
  moment_advance(&rank->present);
}

void
pscw_check_start(Checker *checker, Part *part, const SyncEvent *sync)
{
  const CheckedRank *rank = &checker->ranks[part->rank];
  struct PscwState *state = state_of(part);

  state->started = TRUE;
  state->started_at = rank->call;
  for (int i = 0; i < group_size(sync->group); i++) {
    const int target = group_world_rank(sync->group, i);
    Meeting *meeting = next_meeting(checker, window_part(part->window, target), part->rank, FALSE);
    meeting->start = (Half){TRUE, (sync->assertions & MPI_MODE_NOCHECK) != 0, rank->call};
    check_no_check(checker, meeting, moment_knows(&rank->present, meeting->posted));
    id_map_set(&state->access, target, meeting);
  }
}

/* A start need not wait for the posts, except that it guards loads and stores of shared memory. */
void
pscw_check_started(Checker *checker, Part *part, const SyncEvent *sync)
{
  for (int i = 0; i < group_size(sync->group); i++) {
    const Meeting *meeting = id_map_find(&part->pscw->access, group_world_rank(sync->group, i));
    replay_wait(checker, part->rank, meeting->on_post, WAIT_FOR_POST);
    if (part->window->flavor == MPI_WIN_FLAVOR_SHARED)
      clock_join(&checker->ranks[part->rank].present.clock, meeting->gate->clock);
  }
}

void
pscw_check_complete(Checker *checker, Part *part, const SyncEvent *sync)
{
  Moment *present = &checker->ranks[part->rank].present;

  transfers_complete_locally(checker, part, SYNC_ALL_TARGETS);
  for (int i = 0; i < group_size(sync->group); i++) {
    const int target = group_world_rank(sync->group, i);
    Meeting *meeting = id_map_find(&state_of(part)->access, target);
    transfers_hand_over(part, target, &meeting->accesses);
    dependency_add(checker, meeting->on_complete, replay_milestone(checker, part->rank));
    meeting->completed = TRUE;
    meeting->completion = moment_release(present);
  }
}

void
pscw_check_completed(Checker *checker, Part *part, G_GNUC_UNUSED const SyncEvent *sync)
{
  transfers_retire(checker, part, SYNC_ALL_TARGETS);
  id_map_clear(&state_of(part)->access, meeting_unref);
  state_of(part)->started = FALSE;
}

void
pscw_check_wait(Checker *checker, Part *part, G_GNUC_UNUSED const SyncEvent *sync)
{
  state_of(part)->exposed = FALSE;
  state_of(part)->waited = moment_advance(&checker->ranks[part->rank].present);
}

/* Only now are the origins' updates complete: their own MPI_Win_complete says nothing of it. */
void
pscw_check_waited(Checker *checker, Part *part, G_GNUC_UNUSED const SyncEvent *sync)
{
  Moment *present = &checker->ranks[part->rank].present;
  struct PscwState *state = state_of(part);
  const Stamp now = moment_advance(present);
  const gboolean is_tested = g_str_equal(checker->ranks[part->rank].call.name, "MPI_Win_test");

  for (const Meeting *meeting = state->exposure; meeting != NULL; meeting = meeting->next_exposed) {
    if (is_tested)
      dependency_relax(meeting->on_complete);
    replay_wait(checker, part->rank, meeting->on_complete, WAIT_FOR_COMPLETE);
    clock_learn(&present->clock, &meeting->completion);
    for (Access *access = meeting->accesses; access != NULL; access = access->next_handed)
      access->done[1] = now;
  }
  end_exposure(state);
}

Gate *
pscw_gate(Part *origin, int target)
{
  const Meeting *meeting = origin->pscw == NULL ? NULL : id_map_find(&origin->pscw->access, target);
  return meeting == NULL ? NULL : meeting->gate;
}

gboolean
pscw_may_be_exposed(const Part *part, const Moment *moment, CallEvent *posted_at)
{
  const struct PscwState *state = part->pscw;

  if (state == NULL)
    return FALSE;
  *posted_at = state->posted_at;
  return state->exposed || (state->waited.tick != 0 && !moment_knows(moment, state->waited));
}

gboolean
pscw_find_open(const Part *part, CallEvent *call)
{
  const struct PscwState *state = part->pscw;

  if (state == NULL)
    return FALSE;
  *call = state->started ? state->started_at : state->posted_at;
  return state->started || state->exposed;
}

Awaited
pscw_awaited(Part *part, gboolean as_target)
{
  const struct PscwState *state = state_of(part);
  const Meeting *meeting = NULL;

  for (guint i = 0; !as_target && (meeting = id_map_next(&state->access, &i)) != NULL;)
    if (!meeting->post.made)
      return (Awaited){meeting->target, g_strdup("to call MPI_Win_post")};
  for (meeting = state->exposure; as_target && meeting != NULL; meeting = meeting->next_exposed)
    if (!meeting->completed)
      return (Awaited){meeting->origin, g_strdup(meeting->start.made ? "to call MPI_Win_complete"
                                                                     : "to call MPI_Win_start")};
  return (Awaited){-1, NULL};
}

void
pscw_clear(Part *part)
{
  if (part->pscw == NULL)
    return;
  id_map_clear(&part->pscw->unmatched, queue_free);
  id_map_clear(&part->pscw->access, meeting_unref);
  end_exposure(part->pscw);
  g_free(part->pscw);
}
