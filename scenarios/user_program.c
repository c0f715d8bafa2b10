#include "scenarios/user_program.h"

static gboolean
admit(const Scenario *scenario, const RunOutline *run, guint64 *memory, GError **error)
{
  return program_admit(scenario->details, run->settings, run->ranks, memory, error);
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

const char *
user_program_compute_model(const Scenario *scenario, const Settings *settings, gboolean repeats)
{
  static const char *const names[] = {[COMPUTE_DECLARED] = "declared",
                                      [COMPUTE_COUNTED] = "counted",
                                      [COMPUTE_MEASURED] = "measured"};
  return names[program_compute_model(scenario->details, settings, repeats)];
}

gboolean
user_program_is_unoptimised(const Scenario *scenario)
{
  return program_is_unoptimised(scenario->details);
}

const char *
user_program_describe_compute(const char *model)
{
  if (g_str_equal(model, "declared"))
    return "Computation is declared: only MPIX_Compute and sleeps take time.\n";
  if (g_str_equal(model, "counted"))
    return "Computation is counted: its time is estimated from the code that ran.\n";
  return "Computation is measured: times differ from one run to the next.\n";
}
