/* A background job that follows a script, again and again. A send starts whether or not its receive
 * has, and ends when it has arrived. A rank computes one thing at a time. */
#include "sim/base/error.h"
#include "sim/network_models/background/other_job.h"

typedef struct ScriptJob ScriptJob;

typedef struct {
  Message message; /* its timer is the step's too */
  ScriptJob *job;
  guint waits;          /* for so many others in this round */
  guint first_follower; /* the dependencies on it, up to the next step's first */
} Task;

typedef struct {
  GQueue posted, unexpected; /* of Task: receives, and sends that have arrived */
  Time busy_until;
} ScriptRank;

struct ScriptJob {
  OtherJob common;
  const Script *script;
  Task *tasks;
  guint *followers; /* indices of dependencies, by the step that they require */
  ScriptRank *ranks;
  guint unfinished;
};

static const ScriptStep *
step_of(const Task *task)
{
  return &g_array_index(task->job->script->steps, ScriptStep, task - task->job->tasks);
}

static const ScriptDependency *
dependency_at(const ScriptJob *job, guint index)
{
  return &g_array_index(job->script->dependencies, ScriptDependency, index);
}

static void
schedule(Task *task, void (*fire)(Timer *timer), Time time)
{
  task->message.timer.fire = fire;
  engine_set(task->job->common.engine, &task->message.timer, time);
}

static void on_ready(Timer *timer);

static void
release_followers(const Task *task, gboolean has_only_started)
{
  ScriptJob *job = task->job;

  for (guint i = task->first_follower; i < task[1].first_follower; i++) {
    const ScriptDependency *dependency = dependency_at(job, job->followers[i]);
    if (dependency->only_started == has_only_started && --job->tasks[dependency->step].waits == 0)
      schedule(&job->tasks[dependency->step], on_ready, job->common.engine->now);
  }
}

static void
start_round(OtherJob *common)
{
  ScriptJob *job = (ScriptJob *) common;
  const Script *script = job->script;

  job->unfinished = script->steps->len;
  for (int rank = 0; rank < script->ranks; rank++)
    g_queue_clear(&job->ranks[rank].unexpected);
  for (guint i = 0; i < script->dependencies->len; i++)
    job->tasks[dependency_at(job, i)->step].waits++;
  for (guint i = 0; i < script->steps->len; i++)
    if (job->tasks[i].waits == 0)
      schedule(&job->tasks[i], on_ready, common->engine->now);
}

static void
finish(Task *task)
{
  ScriptJob *job = task->job;

  release_followers(task, FALSE);
  if (--job->unfinished > 0)
    return;
  job->common.has_done_a_round = TRUE;
  start_round(&job->common);
}

static int
mismatch(const Task *receive, const Task *send)
{
  const ScriptStep *wanted = step_of(receive), *sent = step_of(send);
  return (wanted->peer != SCRIPT_ANY && wanted->peer != sent->rank) ||
         (wanted->tag != SCRIPT_ANY && wanted->tag != sent->tag);
}

/* Takes the first partner for the task out of `others`, or else leaves the task in `own`. */
static Task *
match(Task *task, GQueue *others, GQueue *own)
{
  const gboolean is_send = step_of(task)->action == SCRIPT_SEND;

  for (GList *link = others->head; link != NULL; link = link->next) {
    Task *other = link->data;
    if (!mismatch(is_send ? other : task, is_send ? task : other)) {
      g_queue_delete_link(others, link);
      return other;
    }
  }
  g_queue_push_tail(own, task);
  return NULL;
}

static void
on_done(Timer *timer)
{
  Task *task = TIMER_OWNER(timer, Task, message.timer);

  if (step_of(task)->action == SCRIPT_SEND) {
    ScriptRank *target = &task->job->ranks[step_of(task)->peer];
    Task *receive = match(task, &target->posted, &target->unexpected);
    if (receive != NULL)
      finish(receive);
  }
  finish(task);
}

static void
arrives_at(Message *message, Time time, G_GNUC_UNUSED gboolean may_pass)
{
  Task *task = (Task *) message;
  schedule(task, on_done, time_add(time, task->job->common.pause));
}

static void
on_ready(Timer *timer)
{
  Task *task = TIMER_OWNER(timer, Task, message.timer);
  OtherJob *common = &task->job->common;
  const ScriptStep *step = step_of(task);
  ScriptRank *rank = &task->job->ranks[step->rank];

  if (common->is_stopping)
    return;
  release_followers(task, TRUE);
  if (step->action == SCRIPT_COMPUTE) {
    rank->busy_until = time_add(MAX(rank->busy_until, common->engine->now), (Time) step->amount);
    schedule(task, on_done, rank->busy_until);
  } else if (step->action == SCRIPT_RECEIVE) {
    if (match(task, &rank->unexpected, &rank->posted) != NULL)
      finish(task);
  } else if (step->peer == step->rank || common->carry == NULL) {
    arrives_at(&task->message, common->engine->now, FALSE);
  } else {
    other_job_send(common, &task->message, step->rank, step->peer, step->amount);
  }
}

static void
free_job(OtherJob *common)
{
  ScriptJob *job = (ScriptJob *) common;

  for (int rank = 0; rank < job->script->ranks; rank++) {
    g_queue_clear(&job->ranks[rank].posted);
    g_queue_clear(&job->ranks[rank].unexpected);
  }
  g_free(job->ranks);
  g_free(job->followers);
  g_free(job->tasks);
  g_free(job);
}

OtherJob *
script_job_new(const OtherJob *common, const Script *script)
{
  const guint steps = script->steps->len, dependencies = script->dependencies->len;
  ScriptJob *job = g_new(ScriptJob, 1);

  *job = (ScriptJob){.common = *common,
                     .script = script,
                     .tasks = g_new0(Task, steps + 1),
                     .followers = g_new(guint, dependencies + 1),
                     .ranks = g_new0(ScriptRank, script->ranks)};
  job->common.sender.arrives_at = arrives_at;
  job->common.start = start_round;
  job->common.free = free_job;
  for (guint i = 0; i < dependencies; i++)
    job->tasks[dependency_at(job, i)->required].first_follower++;
  for (guint i = 0; i < steps; i++) {
    job->tasks[i].job = job;
    job->tasks[i + 1].first_follower += job->tasks[i].first_follower;
  }
  for (guint i = dependencies; i-- > 0;)
    job->followers[--job->tasks[dependency_at(job, i)->required].first_follower] = i;
  return &job->common;
}

/* It runs a round with no network. */
gboolean
script_check(const Script *script, GError **error)
{
  gboolean sends = FALSE;

  for (guint i = 0; i < script->steps->len; i++) {
    const ScriptStep *step = &g_array_index(script->steps, ScriptStep, i);
    sends |= step->action == SCRIPT_SEND && step->peer != step->rank;
  }
  if (!sends)
    return error_input(error, "no rank sends to another");

  g_autofree Engine *engine = g_new0(Engine, 1);
  OtherJob *job = script_job_new(&(OtherJob){.engine = engine, .pause = TIME_NS}, script);
  start_round(job);
  while (!job->has_done_a_round && engine_step(engine))
    ;
  const gboolean ends = job->has_done_a_round;
  engine_clear(engine);
  free_job(job);
  return ends || error_input(error, "a receive never gets its message; run it as a --scenario to "
                                    "see which");
}
