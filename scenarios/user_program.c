#include "scenarios/user_program.h"

static gboolean
admit(const Scenario *scenario, const RunOutline *run, guint64 *memory, GError **error)
{
  return program_admit(scenario->details, run->ranks, memory, error);
}

static gboolean
run(const Scenario *scenario, Job *job, G_GNUC_UNUSED const Workload *workload,
    Measurement *measurement, GError **error)
{
  const gboolean succeeded = program_run(scenario->details, job, error);
  const Machine *machine = job_machine(job);

  /* Packets may still arrive after the last rank has ended. */
  for (int rank = 0; rank < job_config(job)->ranks; rank++) {
    const RankState state = machine_rank_state(machine, rank);
    const Time end = state.activity == RANK_ENDED ? state.time : machine_now(machine);
    measurement->time = MAX(measurement->time, end);
  }
  measurement->traffic = machine_traffic(machine);
  measurement->link_loads = machine_link_loads(machine);
  return succeeded;
}

const Scenario *
user_program_scenario(const char *path, const ProgramOptions *options, GError **error)
{
  Program *program = program_open(path, options, error);
  if (program == NULL)
    return NULL;

  Scenario *scenario = g_new(Scenario, 1);
  *scenario = (Scenario){
      .name = g_intern_string(path),
      .summary = "a user's MPI program",
      .kind = SCENARIO_PROGRAM,
      .axes = AXIS_ALGORITHM | AXIS_RMA,
      .details = program,
      .admit = admit,
      .run = run,
  };
  return scenario;
}
