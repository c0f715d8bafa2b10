#include "sim/study/exploration/execution.h"

Execution *execution;

GHashTable *
table_new(void)
{
  return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

gpointer
table_get(GHashTable *table, guint64 key, gsize size)
{
  gpointer block = g_hash_table_lookup(table, GSIZE_TO_POINTER(key));

  if (block == NULL) {
    block = g_malloc0(size);
    g_hash_table_insert(table, GSIZE_TO_POINTER(key), block);
  }
  return block;
}

/* ---- Activities ---- */

Activity *
activity_begin(ExploredRank *rank, const ActivityClass *class, MoveKind kind)
{
  Activity *activity = g_new0(Activity, 1);
  const Process *process = rank->process;

  rank->present.words[process->rank] = ++rank->serial;
  rank->operations += kind != MOVE_PROBE && kind != MOVE_PICK;
  rank->idle_polls = 0;
  *activity = (Activity){.class = class,
                         .move = {.kind = kind, .rank = process->rank, .serial = rank->serial},
                         .call = process->call,
                         .site = process->site,
                         .begun = past_copy(&rank->present)};
  g_ptr_array_add(execution->activities, activity);
  return activity;
}

static void
activity_free(gpointer data)
{
  Activity *activity = data;

  past_clear(&activity->begun);
  past_clear(&activity->done);
  past_clear(&activity->enabled);
  past_clear(&activity->ended);
  g_free(activity->details);
  g_free(activity);
}

void
activity_name(Activity *activity, OpId op)
{
  activity->op = op;
  g_hash_table_insert(execution->by_op, GSIZE_TO_POINTER(op), activity);
}

Activity *
activity_of(OpId op)
{
  return g_hash_table_lookup(execution->by_op, GSIZE_TO_POINTER(op));
}

void
activity_open(Activity *activity)
{
  activity->is_open = TRUE;
  g_ptr_array_add(execution->open, activity);
}

void
activity_close(Activity *activity)
{
  activity->is_open = FALSE;
  g_ptr_array_remove(execution->open, activity);
}

gboolean
activity_is_decided(gconstpointer activity)
{
  return !((const Activity *) activity)->is_open;
}

/* ---- Holding ranks ---- */

static gboolean
is_released(gconstpointer rank)
{
  return ((const ExploredRank *) rank)->hold.is_over;
}

void
rank_hold(ExploredRank *rank, Condition until, gconstpointer data)
{
  Endpoint *endpoint = rank->process->endpoint;
  const OpId op = endpoint->op;

  if (!until(data)) {
    rank->hold.until = until;
    rank->hold.data = data;
    rank->hold.is_over = FALSE;
    transport_enter(endpoint, rank->process->call, rank->process->site);
    transport_wait(endpoint, is_released, rank);
    transport_leave(endpoint);
    endpoint->op = op;
  }
  rank->hold.serial = 0;
}

void
rank_may_hold(ExploredRank *rank, Condition until, gconstpointer data, const char *why)
{
  rank->hold.serial = ++rank->serial;
  rank->hold.why = why;
  rank_hold(rank, until, data);
  rank->present.words[rank->process->rank] = rank->serial;
}

void
rank_run(ExploredRank *rank, OpId op, Callback callback)
{
  Endpoint *endpoint = rank->process->endpoint;

  endpoint->op = op;
  transport_timer(endpoint, 0, callback);
}

static void
end_hold(gpointer rank)
{
  ((ExploredRank *) rank)->hold.is_over = TRUE;
}

void
rank_release(ExploredRank *rank)
{
  rank->hold.until = NULL;
  rank_run(rank, rank->process->endpoint->op, (Callback){end_hold, rank});
}

/* ---- Meetings ---- */

typedef struct {
  GPtrArray *meetings;
  guint next[]; /* by rank */
} Series;

static void
meeting_free(gpointer data)
{
  Meeting *meeting = data;

  for (int rank = 0; rank < execution->size; rank++)
    past_clear(&meeting->pasts[rank]);
  g_free(meeting);
}

static void
series_free(gpointer series)
{
  g_ptr_array_unref(((Series *) series)->meetings);
  g_free(series);
}

Meeting *
meeting_next(const ExploredRank *rank, guint64 key, int expected)
{
  Series *series =
      table_get(execution->shared, key, sizeof(Series) + execution->size * sizeof(guint));
  const guint index = series->next[rank->process->rank]++;

  if (series->meetings == NULL)
    series->meetings = g_ptr_array_new_with_free_func(meeting_free);
  if (index == series->meetings->len)
    g_ptr_array_add(series->meetings, g_malloc0(sizeof(Meeting) + execution->size * sizeof(Past)));
  Meeting *meeting = series->meetings->pdata[index];
  meeting->expected = expected;
  return meeting;
}

void
meeting_arrive(Meeting *meeting, const ExploredRank *rank)
{
  meeting->arrived++;
  meeting->pasts[rank->process->rank] = past_copy(&rank->present);
}

gboolean
meeting_is_full(gconstpointer data)
{
  const Meeting *meeting = data;
  return meeting->arrived >= meeting->expected;
}

void
meeting_join(const Meeting *meeting, Past *past)
{
  for (int rank = 0; rank < execution->size; rank++)
    past_join(past, &meeting->pasts[rank]);
}

/* ---- The whole ---- */

static void
told_clear(gpointer told)
{
  g_free(((Told *) told)->text);
}

GArray *
tellings_new(void)
{
  GArray *story = g_array_new(FALSE, FALSE, sizeof(Told));

  g_array_set_clear_func(story, told_clear);
  return story;
}

void
execution_begin(Job *job)
{
  const int size = job_config(job)->ranks;

  execution = g_new(Execution, 1);
  *execution = (Execution){.job = job,
                           .size = size,
                           .ranks = g_new(ExploredRank, size),
                           .activities = g_ptr_array_new_with_free_func(activity_free),
                           .open = g_ptr_array_new(),
                           .by_op = g_hash_table_new(NULL, NULL),
                           .shared = g_hash_table_new_full(NULL, NULL, NULL, series_free),
                           .parts = g_ptr_array_new(),
                           .steps = steps_new(),
                           .deciders = g_ptr_array_new(),
                           .early = tellings_new()};
  for (int rank = 0; rank < size; rank++)
    execution->ranks[rank] = (ExploredRank){.process = job_process(job, rank),
                                            .present = past_new(size),
                                            .receives = g_ptr_array_new(),
                                            .messages = g_ptr_array_new(),
                                            .failures = table_new(),
                                            .turns = table_new()};
}

void
execution_end(void)
{
  for (int i = 0; i < execution->size; i++) {
    ExploredRank *rank = &execution->ranks[i];
    past_clear(&rank->present);
    g_ptr_array_unref(rank->receives);
    g_ptr_array_unref(rank->messages);
    g_hash_table_unref(rank->failures);
    g_hash_table_unref(rank->turns);
  }
  g_free(execution->ranks);
  g_ptr_array_unref(execution->activities);
  g_ptr_array_unref(execution->open);
  g_hash_table_unref(execution->by_op);
  g_hash_table_unref(execution->shared);
  g_ptr_array_unref(execution->parts);
  g_array_unref(execution->steps);
  g_ptr_array_unref(execution->deciders);
  g_array_unref(execution->early);
  g_clear_pointer(&execution, g_free);
}
