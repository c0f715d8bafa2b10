#include "scenarios/goal/scenario.h"

#include "scenarios/goal/audit.h"
#include "scenarios/harness.h"
#include "sim/base/output_file.h"

/* In bytes. An operation's share is that of a message on its way, since all may be at once. */
#define MEMORY_PER_RANK 1536
#define MEMORY_PER_OPERATION 256
#define MEMORY_PER_UNIT 96 /* a CPU or a NIC beyond the first */
#define MEMORY_PER_DEPENDENCY 16

static gboolean
admit(const Scenario *scenario, G_GNUC_UNUSED const RunOutline *run, guint64 *memory,
      G_GNUC_UNUSED GError **error)
{
  const Goal *goal = scenario->details;

  *memory = (guint64) goal->rank_count *
                (MEMORY_PER_RANK + (goal->last_cpu + goal->last_nic) * MEMORY_PER_UNIT) +
            (guint64) goal->operations->len * MEMORY_PER_OPERATION +
            (guint64) goal->dependencies->len * MEMORY_PER_DEPENDENCY;
  return TRUE;
}

static Schedule *
build(gconstpointer goal, int rank)
{
  return goal_schedule(goal, rank);
}

static gboolean
run(const Scenario *scenario, Job *job, G_GNUC_UNUSED const Workload *workload,
    Measurement *measurement, GError **error)
{
  const Goal *goal = scenario->details;
  const BareSchedules schedules = {"GOAL", {"GOAL", goal->path}, build, goal};
  g_autoptr(GoalAudit) audit = goal_audit_new(goal, job);

  if (goal_has_streams(goal))
    machine_add_streams(job_machine(job), goal->last_cpu + 1, goal->last_nic + 1);
  return harness_run_schedules(job, &schedules, measurement, error) &&
         goal_audit_messages(audit, error);
}

gboolean
is_goal_file(const char *path)
{
  return output_file_format(path, (const char *const[]){".goal", NULL}, NULL) == 0;
}

const Scenario *
goal_scenario(const char *path, GError **error)
{
  const Goal *goal = goal_read(path, error);
  if (goal == NULL)
    return NULL;

  Scenario *scenario = g_new(Scenario, 1);
  *scenario = (Scenario){
      .name = goal->path,
      .summary = "a GOAL schedule",
      .kind = SCENARIO_GOAL,
      .ranks = goal->rank_count,
      .details = goal,
      .admit = admit,
      .run = run,
  };
  return scenario;
}
