/* The harness for schedules that are no MPI collective. */
#include "scenarios/harness.h"
#include "sim/nbc_schedules/execution/executor.h"

typedef struct {
  const BareSchedules *schedules;
  Process *process;
} Player;

static gpointer
prepare(Process *process, G_GNUC_UNUSED gpointer state, gconstpointer schedules)
{
  return g_memdup2(&(Player){schedules, process}, sizeof(Player));
}

static Request *
start(gpointer state)
{
  const Player *player = state;
  const BareSchedules *schedules = player->schedules;
  const ExecutionPlan plan = {.comm = comm_world(player->process),
                              .schedule = schedules->build(schedules->data, player->process->rank),
                              .names = schedules->names};

  /* With no data there is no scratch, and so nothing that could fail. */
  return executor_start(&plan, NULL);
}

gboolean
harness_run_schedules(Job *job, const BareSchedules *schedules, Measurement *measurement,
                      GError **error)
{
  static const Workload pure_run = {.no_data = TRUE};
  const Operation operation = {
      .call = schedules->call, .prepare = prepare, .start = start, .release = g_free};

  return harness_run_operation(job, &operation, schedules, &pure_run, measurement, error);
}
