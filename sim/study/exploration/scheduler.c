#include "sim/study/exploration/scheduler.h"

#include "sim/base/hash.h"
#include "sim/hosts/quiet.h"
#include "sim/hosts/spin_loops.h"
#include "sim/study/exploration/matching.h"
#include "sim/study/exploration/polls.h"
#include "sim/study/exploration/windows.h"

/* So many polls of memory in a row are a loop that waits for something we do not see. */
#define IDLE_POLLS 64
/* A turn of a parked loop counts as so many polls towards spin.limit. */
#define POLLS_PER_TURN 50

static struct {
  GPtrArray *wanted; /* of Step: what is left of the guide */
  ProgressOps progress;
  void (*poll)(Endpoint *, PollKind);
  guint64 fruitless_turns;
  Course course;
  gboolean has_deadlock, has_given_up;
} scheduler;

/* ---- Making a move ---- */

static void
record_step(Activity *activity)
{
  Step step = {.move = activity->move};

  activity->enabled = past_copy(&activity->done);
  for (guint i = 0; i < execution->steps->len; i++) {
    const Activity *other = execution->deciders->pdata[i];
    if (!moves_conflict(&other->move, &activity->move))
      continue;
    step.fact += move_hash_as_earlier(&other->move);
    past_join(&activity->done, &other->done);
    past_join(&activity->done, &other->ended);
  }
  step.fact = hash_mix(move_hash(&step.move), step.fact);
  past_add_step(&activity->done, execution->steps->len);
  step.past = past_copy(&activity->done);
  g_array_append_val(execution->steps, step);
  g_ptr_array_add(execution->deciders, activity);
}

static void
decide(Activity *activity, int answer, gboolean is_step)
{
  Past past = past_copy(&activity->begun);

  if (answer != ANSWER_NONE)
    activity->class->add_causes(activity, answer, &past);
  activity->done = past;
  activity->move.answer = answer;
  activity->decided_at = machine_now(job_machine(execution->job));
  if (is_step) {
    record_step(activity);
    scheduler.fruitless_turns = 0;
  }
  activity_close(activity);
  if (answer != ANSWER_NONE && activity->class->carry_out != NULL)
    activity->class->carry_out(activity);
}

/* What has only one outcome needs no decision. */
static gboolean
settle(void)
{
  gboolean has_moved = FALSE;

  for (guint i = 0; i < execution->open->len;) {
    Activity *activity = execution->open->pdata[i];
    if (activity->is_certain && activity->class->offer(activity, 0) == OFFER_YES) {
      decide(activity, 0, FALSE);
      has_moved = TRUE;
    } else {
      i++;
    }
  }
  for (int i = 0; i < execution->size; i++) {
    ExploredRank *rank = &execution->ranks[i];
    if (rank->hold.until != NULL && rank->hold.until(rank->hold.data)) {
      rank_release(rank);
      has_moved = TRUE;
    }
  }
  return has_moved;
}

/* ---- Following the guide ---- */

/* The first wanted step that is this move or must come before it, or NULL. */
static Step *
wanted_for(const Move *move)
{
  for (guint i = 0; i < scheduler.wanted->len; i++) {
    Step *step = scheduler.wanted->pdata[i];
    if (moves_conflict(&step->move, move))
      return step;
  }
  return NULL;
}

static Offer
offer_of(const Activity *activity, int answer)
{
  if (answer == ANSWER_NONE)
    return activity->may_fail && !activity->is_parked ? OFFER_YES : OFFER_NO;
  return activity->class->offer(activity, answer);
}

/* Makes the oldest move that the guide allows. If there is none, `obstacle` is the wanted step that
 * keeps a possible move back, or stays NULL. */
static gboolean
make_a_move(Offer needed, const Step **obstacle)
{
  for (guint i = 0; i < execution->open->len; i++) {
    Activity *activity = execution->open->pdata[i];
    const int count = activity->class->answers != NULL ? activity->class->answers(activity) : 1;
    const gboolean is_asleep = activity->is_parked && !activity->may_fail;

    for (int answer = ANSWER_NONE; answer < count && !activity->is_certain; answer++) {
      if (offer_of(activity, answer) != needed)
        continue;
      Move move = activity->move;
      move.answer = answer;
      Step *wanted = wanted_for(&move);
      if (wanted != NULL ? move_is_same(&wanted->move, &move) : needed == OFFER_YES && !is_asleep) {
        g_ptr_array_remove(scheduler.wanted, wanted);
        if (activity->is_parked)
          execution_note_gap(GAP_LOOP);
        decide(activity, answer, TRUE);
        return TRUE;
      }
      if (*obstacle == NULL && needed == OFFER_YES && !is_asleep)
        *obstacle = wanted;
    }
  }
  return FALSE;
}

static gboolean
needs(const Step *step, int rank, guint serial)
{
  return (guint) rank < step->past.ranks && step->past.words[rank] >= serial;
}

static gboolean
return_early(const Step *wanted)
{
  for (int i = 0; i < execution->size; i++) {
    ExploredRank *rank = &execution->ranks[i];
    if (rank->hold.until == NULL || rank->hold.serial == 0 || !needs(wanted, i, rank->hold.serial))
      continue;
    const Told told = {machine_now(job_machine(execution->job)), i, rank->process->site,
                       g_strdup_printf("%s returns early: it need not wait for %s",
                                       rank->process->call, rank->hold.why)};
    g_array_append_val(execution->early, told);
    rank_release(rank);
    return TRUE;
  }
  return FALSE;
}

/* A parked loop may end by itself, so when nothing else can happen each gets its turns. With
 * `wanted`, only those that it comes after. */
static gboolean
turn_a_loop(const Step *wanted)
{
  const gint64 limit = job_config(execution->job)->settings->spin_limit / POLLS_PER_TURN;
  Activity *next = NULL;

  for (guint i = 0; i < execution->open->len && next == NULL; i++) {
    Activity *activity = execution->open->pdata[i];
    if (activity->is_parked &&
        (wanted == NULL || needs(wanted, activity->move.rank, activity->move.serial)) &&
        (activity->may_fail || activity->class->offer(activity, 0) == OFFER_YES))
      next = activity;
  }
  if (next == NULL || scheduler.fruitless_turns++ >= (guint64) limit)
    return FALSE;
  if (next->class->describe != NULL)
    execution_note_gap(GAP_LOOP);
  decide(next, next->may_fail ? ANSWER_NONE : 0, FALSE);
  return TRUE;
}

static gboolean
advance(void)
{
  for (;;) {
    const Step *obstacle = NULL;

    if (make_a_move(OFFER_YES, &obstacle))
      return TRUE;
    /* With no move left, this is a deadlock in a library whose calls wait, whatever is wanted. */
    if (obstacle == NULL)
      return turn_a_loop(NULL);
    if (return_early(obstacle) || make_a_move(OFFER_IF_EARLY, &obstacle) ||
        return_early(scheduler.wanted->pdata[0]) || turn_a_loop(obstacle))
      return TRUE;
    scheduler.course = COURSE_STRAYED;
    scheduler.fruitless_turns = 0;
    g_ptr_array_remove(scheduler.wanted, (gpointer) obstacle);
  }
}

static gboolean
on_quiet(void)
{
  matching_look();
  if (windows_look())
    scheduler.fruitless_turns = 0;
  if (settle())
    return TRUE;
  if (execution->steps->len >= STEP_LIMIT)
    scheduler.course = COURSE_TOO_LONG;
  scheduler.has_given_up = scheduler.course == COURSE_TOO_LONG || !advance();
  return !scheduler.has_given_up;
}

static void
on_finding(const Event *event, G_GNUC_UNUSED gpointer unused)
{
  scheduler.has_deadlock |= event->finding->rule == RULE_DEADLOCK;
}

/* ---- Setting up ---- */

static void
poll_once(Endpoint *endpoint, PollKind kind)
{
  ExploredRank *rank = &execution->ranks[endpoint->rank];

  scheduler.poll(endpoint, kind);
  if (kind == POLL_CLOCK)
    execution_note_gap(GAP_CLOCK);
  else if (machine_running_rank(job_machine(execution->job)) == endpoint->rank &&
           (kind == POLL_TEST || ++rank->idle_polls > IDLE_POLLS))
    polls_yield(rank);
}

void
scheduler_begin(Job *job, const GArray *guide)
{
  static const Arbiter hooks = {matching_take_receive, matching_withdraw_receive,
                                matching_probe,        polls_pick,
                                windows_take_access,   windows_load};

  execution_begin(job);
  scheduler.wanted = g_ptr_array_new();
  scheduler.course = COURSE_FOLLOWED;
  for (guint i = 0; i < guide->len; i++)
    g_ptr_array_add(scheduler.wanted, step_at(guide, i));
  scheduler.progress = *job_process(job, 0)->endpoint->progress;
  scheduler.poll = scheduler.progress.poll;
  scheduler.progress.poll = poll_once;
  for (int rank = 0; rank < execution->size; rank++) {
    Process *process = job_process(job, rank);
    process->endpoint->progress = &scheduler.progress;
    /* The library itself must never wait where MPI lets it go on. */
    const gboolean is_lenient = process_change_setting(process, "p2p.eager", "1024GiB") &&
                                process_change_setting(process, "rma.lock", "piggyback");
    g_assert(is_lenient);
  }
  matching_observe(job_config(job)->events);
  windows_observe(job_config(job)->events);
  events_observe(job_config(job)->events, EVENT_BIT(EVENT_FINDING), on_finding, NULL);
  machine_on_quiet(job_machine(job), on_quiet);
  arbiter = &hooks;
}

/* The machine calls a loop endless when no timer is set, but a held rank has none. */
static gboolean
was_stalled(void)
{
  const Machine *machine = job_machine(execution->job);

  if (!scheduler.has_deadlock || scheduler.has_given_up)
    return FALSE;
  for (int i = 0; i < execution->size; i++) {
    const ExploredRank *rank = &execution->ranks[i];
    if (rank->hold.until != NULL && rank->hold.until(rank->hold.data))
      return TRUE;
  }
  for (guint i = 0; i < execution->open->len; i++) {
    const Activity *activity = execution->open->pdata[i];
    const int count = activity->class->answers != NULL ? activity->class->answers(activity) : 1;
    if (activity->is_parked && !activity->may_fail) {
      if (!machine_is_repeating(machine, activity->move.rank))
        return TRUE;
      continue;
    }
    for (int answer = ANSWER_NONE; answer < count; answer++)
      if (offer_of(activity, answer) == OFFER_YES)
        return TRUE;
  }
  return FALSE;
}

Course
scheduler_course(void)
{
  matching_look();
  if (was_stalled())
    return COURSE_STALLED;
  return scheduler.course == COURSE_FOLLOWED && scheduler.wanted->len > 0 ? COURSE_STRAYED
                                                                          : scheduler.course;
}

void
scheduler_end(void)
{
  arbiter = NULL;
  g_clear_pointer(&scheduler.wanted, g_ptr_array_unref);
  execution_end();
}
