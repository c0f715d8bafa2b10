#include "sim/study/exploration/races.h"

#include "sim/base/hash.h"

static const Activity *
decider(guint step)
{
  return execution->deciders->pdata[step];
}

static void
add_other_answers(GArray *reversals, guint index)
{
  const Activity *activity = decider(index);

  if (activity->class->answers == NULL || activity->is_waiting)
    return;
  const int first = activity->may_fail && !activity->is_parked ? ANSWER_NONE : 0;
  for (int answer = first; answer < activity->class->answers(activity); answer++) {
    Step other = {.move = activity->move, .replaces = index, .past = past_copy(&activity->begun)};
    other.move.answer = answer;
    other.fact = hash_mix(move_hash(&other.move), 0);
    if (answer != activity->move.answer &&
        (answer == ANSWER_NONE || activity->class->add_causes(activity, answer, &other.past)) &&
        !past_has_step(&other.past, index))
      g_array_append_val(reversals, other);
    else
      past_clear(&other.past);
  }
}

static gboolean
are_rivals(guint earlier, guint later)
{
  return moves_conflict(&decider(earlier)->move, &decider(later)->move) &&
         !past_has_step(&decider(later)->enabled, earlier);
}

/* The later step, put before the earlier. A lock that is kept must also be released by then. */
static void
add_overtaking(GArray *reversals, guint earlier, guint later)
{
  const Activity *activity = decider(later);
  Step step = {.move = activity->move, .replaces = earlier, .past = past_copy(&activity->enabled)};

  for (guint i = 0; i < later; i++) {
    const Activity *other = decider(i);
    if (past_has_step(&other->done, earlier) || !moves_conflict(&other->move, &activity->move))
      continue;
    step.fact += move_hash_as_earlier(&other->move);
    past_join(&step.past, &other->done);
    past_join(&step.past, &other->ended);
  }
  step.fact = hash_mix(move_hash(&step.move), step.fact);
  if (past_has_step(&step.past, earlier))
    past_clear(&step.past);
  else
    g_array_append_val(reversals, step);
}

GArray *
races_reverse(void)
{
  GArray *reversals = steps_new();

  for (guint earlier = 0; earlier < execution->steps->len; earlier++) {
    add_other_answers(reversals, earlier);
    for (guint later = earlier + 1; later < execution->steps->len; later++)
      if (are_rivals(earlier, later))
        add_overtaking(reversals, earlier, later);
  }
  return reversals;
}

/* ---- In words ---- */

static gboolean
is_worth_telling(guint index)
{
  const Activity *activity = decider(index);

  if (activity->class->answers != NULL)
    return !activity->is_waiting;
  for (guint i = 0; i < execution->steps->len; i++)
    if (i != index && are_rivals(MIN(i, index), MAX(i, index)))
      return TRUE;
  for (guint i = 0; i < execution->open->len; i++) {
    const Activity *other = execution->open->pdata[i];
    if (moves_conflict(&other->move, &activity->move) && !past_has_step(&other->begun, index))
      return TRUE;
  }
  return FALSE;
}

static int
compare_times(gconstpointer a, gconstpointer b)
{
  const Time first = ((const Told *) a)->time, second = ((const Told *) b)->time;
  return (first > second) - (first < second);
}

static void
tell(GArray *story, Time time, int rank, Site site, char *text)
{
  Told told = {time, rank, site, NULL};

  told.text = text;
  g_array_append_val(story, told);
}

GArray *
races_tell(void)
{
  GArray *story = tellings_new();

  for (guint i = 0; i < execution->steps->len; i++) {
    const Activity *activity = decider(i);
    if (is_worth_telling(i))
      tell(story, activity->decided_at, activity->move.rank, activity->site,
           activity->class->describe(activity));
  }
  for (guint i = 0; i < execution->early->len; i++) {
    const Told *early = &g_array_index(execution->early, Told, i);
    tell(story, early->time, early->rank, early->site, g_strdup(early->text));
  }
  g_array_sort(story, compare_times);
  for (int i = 0; i < execution->size; i++) {
    const ExploredRank *rank = &execution->ranks[i];
    if (rank->hold.until != NULL && rank->hold.serial != 0 && !rank->hold.until(rank->hold.data))
      tell(story, machine_now(job_machine(execution->job)), i, rank->process->site,
           g_strdup_printf("%s waits for %s, as MPI allows", rank->process->call, rank->hold.why));
  }
  return story;
}
