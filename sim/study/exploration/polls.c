#include "sim/study/exploration/polls.h"

#include "sim/base/hash.h"

/* How often a poll may fail in a loop that also communicates. In any other, once. */
#define FAILURES_AMID_WORK 2

typedef struct {
  guint count;
  guint operations; /* the rank's, at the last failure */
} Failures;

int
poll_decide(ExploredRank *rank, Activity *poll, guint64 subject, gboolean blocks)
{
  Failures *failures =
      table_get(rank->failures, hash_mix(subject, GPOINTER_TO_SIZE(poll->site)), sizeof *failures);
  Activity *last = rank->last_poll;

  poll->move.object = subject;
  poll->may_fail = !blocks;
  poll->is_parked = failures->count >= FAILURES_AMID_WORK ||
                    (failures->count > 0 && failures->operations == rank->operations);
  if (poll->is_parked && last->site == poll->site && last->move.object == subject &&
      last->move.serial + 1 == poll->move.serial)
    last->is_waiting = TRUE;
  activity_open(poll);
  rank_hold(rank, activity_is_decided, poll);
  past_join(&rank->present, &poll->done);

  if (poll->move.answer != ANSWER_NONE) {
    g_hash_table_remove_all(rank->failures);
  } else if (poll->is_parked) {
    /* However often the loop turns, what follows keeps its number. */
    rank->serial--;
  } else {
    *failures = (Failures){failures->count + 1, rank->operations};
    rank->last_poll = poll;
  }
  return poll->move.answer;
}

/* ---- Tests and MPI_Waitany ---- */

typedef struct {
  gboolean wants_all;
  int count;
  struct {
    const Request *request; /* while the call lasts */
    Activity *activity;
  } entries[];
} Pick;

static int
pick_answers(const Activity *activity)
{
  const Pick *pick = activity->details;
  return pick->wants_all ? 1 : pick->count;
}

static Offer
offer_of_request(const Request *request, const Activity *activity)
{
  if (!request->complete)
    return OFFER_NO;
  const gboolean may_wait =
      activity != NULL && !activity->is_picked &&
      (activity->meeting != NULL ? !meeting_is_full(activity->meeting)
                                 : activity->is_standard && activity->partner == NULL);
  return may_wait ? OFFER_IF_EARLY : OFFER_YES;
}

static gboolean
is_part_of(const Pick *pick, int index, int answer)
{
  return pick->entries[index].request != NULL && (pick->wants_all || index == answer);
}

static Offer
pick_offer(const Activity *activity, int answer)
{
  const Pick *pick = activity->details;
  Offer offer = OFFER_NO;

  for (int i = answer; i < (pick->wants_all ? pick->count : answer + 1); i++) {
    if (!is_part_of(pick, i, answer))
      continue;
    const Offer own = offer_of_request(pick->entries[i].request, pick->entries[i].activity);
    if (own == OFFER_NO)
      return OFFER_NO;
    offer = MAX(offer, own);
  }
  return offer;
}

static gboolean
pick_add_causes(const Activity *activity, int answer, Past *past)
{
  const Pick *pick = activity->details;
  gboolean is_possible = FALSE;

  for (int i = answer; i < (pick->wants_all ? pick->count : answer + 1); i++) {
    const Activity *operation = pick->entries[i].activity;
    if (!is_part_of(pick, i, answer))
      continue;
    if (operation == NULL || operation->done.words == NULL)
      return FALSE;
    past_join(past, &operation->done);
    is_possible = TRUE;
  }
  return is_possible;
}

static void
pick_carry_out(Activity *activity)
{
  const Pick *pick = activity->details;

  for (int i = 0; i < pick->count; i++)
    if (is_part_of(pick, i, activity->move.answer) && pick->entries[i].activity != NULL)
      pick->entries[i].activity->is_picked = TRUE;
}

static char *
pick_describe(const Activity *activity)
{
  const Pick *pick = activity->details;

  if (activity->move.answer == ANSWER_NONE)
    return g_strdup_printf("%s reports no completion", activity->call);
  if (pick->wants_all)
    return g_strdup_printf("%s reports completion", activity->call);
  return g_strdup_printf("%s returns request %d", activity->call, activity->move.answer);
}

static const ActivityClass pick_class = {pick_answers, pick_offer, pick_add_causes, pick_carry_out,
                                         pick_describe};

int
polls_pick(Process *process, Request *const *requests, int count, PickKind kind)
{
  ExploredRank *rank = &execution->ranks[process->rank];
  Activity *activity = activity_begin(rank, &pick_class, MOVE_PICK);
  Pick *pick = activity->details = g_malloc0(sizeof *pick + count * sizeof *pick->entries);
  guint64 subject = 0;
  int active = 0;

  pick->wants_all = kind == PICK_TEST_ALL;
  pick->count = count;
  for (int i = 0; i < count; i++) {
    Activity *operation = requests[i] != NULL ? activity_of(requests[i]->op) : NULL;
    pick->entries[i].request = requests[i];
    pick->entries[i].activity = operation;
    subject = hash_mix(subject, operation != NULL ? operation->move.serial : 0);
    active += requests[i] != NULL;
    if (requests[i] != NULL && operation == NULL)
      execution_note_gap(GAP_UNSEEN_POLL);
  }
  if (active > 1 && g_str_has_suffix(process->call, "some"))
    execution_note_gap(GAP_SOME);
  return poll_decide(rank, activity, subject, kind == PICK_WAIT_ANY);
}

/* ---- Other polls ---- */

static Offer
never(G_GNUC_UNUSED const Activity *activity, G_GNUC_UNUSED int answer)
{
  return OFFER_NO;
}

void
polls_yield(ExploredRank *rank)
{
  static const ActivityClass yield_class = {.offer = never};
  const guint idle_polls = rank->idle_polls;
  Activity *activity = activity_begin(rank, &yield_class, MOVE_PICK);

  execution_note_gap(GAP_UNSEEN_POLL);
  activity->may_fail = activity->is_parked = TRUE;
  activity_open(activity);
  rank_hold(rank, activity_is_decided, activity);
  rank->serial--;
  rank->idle_polls = idle_polls;
}
