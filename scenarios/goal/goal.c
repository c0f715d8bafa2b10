#include "scenarios/goal/goal.h"

#include "sim/nbc_schedules/builder.h"

void
goal_free(Goal *goal)
{
  g_array_unref(goal->operations);
  g_array_unref(goal->dependencies);
  g_free(goal->ranks);
  g_free(goal->path);
  g_free(goal);
}

Schedule *
goal_schedule(const Goal *goal, int rank)
{
  Sched *sched = sched_new(goal->rank_count, 0, 0);

  for (guint step = 0; step < goal->ranks[rank].operations; step++) {
    const GoalOperation *operation = goal_operation(goal, rank, (StepId) step);
    if (operation->kind == STEP_COMPUTE)
      sched_compute_for(sched, (Time) operation->amount, STEP_NONE);
    else
      sched_tagged(sched, operation->kind, operation->amount, operation->peer, operation->tag);
    if (goal_has_streams(goal))
      sched_place(sched, (StepId) step, operation->cpu, operation->nic);
  }
  for (guint i = 0; i < goal->ranks[rank].dependencies; i++) {
    const GoalDependency *dependency = goal_dependency(goal, rank, i);
    sched_require(sched, dependency->step, dependency->required, dependency->only_started);
  }
  /* The reader has refused all that the builder would. */
  return sched_finish(sched, NULL);
}

static gboolean
only_looks_back(const Goal *goal, int rank)
{
  for (guint i = 0; i < goal->ranks[rank].dependencies; i++)
    if (goal_dependency(goal, rank, i)->required >= goal_dependency(goal, rank, i)->step)
      return FALSE;
  return TRUE;
}

/* A new array: how many others each step still waits for when all that can run have run. */
static int *
count_lasting_waits(const Schedule *schedule)
{
  const int steps = schedule_step_count(schedule);
  g_autofree StepId *ready = g_new(StepId, steps);
  int *waits = g_new(int, steps);
  int ready_count = 0;

  for (StepId step = 0; step < steps; step++)
    if ((waits[step] = schedule_wait_count(schedule, step)) == 0)
      ready[ready_count++] = step;
  while (ready_count > 0) {
    int count;
    const Successor *successors = schedule_successors(schedule, ready[--ready_count], &count);
    for (int i = 0; i < count; i++)
      if (--waits[successors[i].step] == 0)
        ready[ready_count++] = successors[i].step;
  }
  return waits;
}

const GoalDependency *
goal_find_cycle(const Goal *goal, int rank)
{
  if (only_looks_back(goal, rank))
    return NULL;

  const guint steps = goal->ranks[rank].operations;
  g_autoptr(Schedule) schedule = goal_schedule(goal, rank);
  g_autofree int *waits = count_lasting_waits(schedule);
  g_autofree const GoalDependency **holding = g_new0(const GoalDependency *, steps);
  const GoalDependency *at = NULL;

  for (guint i = 0; i < goal->ranks[rank].dependencies; i++) {
    const GoalDependency *dependency = goal_dependency(goal, rank, i);
    if (waits[dependency->required] > 0)
      at = holding[dependency->step] = dependency;
  }
  if (at == NULL)
    return NULL;

  /* Each stuck step is held by another, so a walk as long as there are steps ends on a cycle. */
  for (guint i = 0; i < steps; i++)
    at = holding[at->required];
  const GoalDependency *last = at;
  for (const GoalDependency *next = holding[at->required]; next != at;
       next = holding[next->required])
    last = MAX(last, next);
  return last;
}
