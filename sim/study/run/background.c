#include "sim/study/run/background.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scenarios/goal/goal.h"
#include "sim/base/warning.h"
#include "sim/network_models/background/background.h"
#include "sim/network_models/background/other_job.h"

/* ---- GOAL ---- */

static void
add_rank(Script *script, const Goal *goal, int rank)
{
  const guint first = script->steps->len;

  for (guint i = 0; i < goal->ranks[rank].operations; i++) {
    const GoalOperation *operation = goal_operation(goal, rank, (StepId) i);
    const ScriptAction moves = operation->kind == STEP_SEND ? SCRIPT_SEND : SCRIPT_RECEIVE;
    const ScriptStep step = {.action = operation->kind == STEP_COMPUTE ? SCRIPT_COMPUTE : moves,
                             .rank = rank,
                             .peer = operation->peer == STEP_ANY ? SCRIPT_ANY : operation->peer,
                             .tag = operation->tag == STEP_ANY ? SCRIPT_ANY : operation->tag,
                             .amount = operation->amount};
    g_array_append_val(script->steps, step);
  }
  for (guint i = 0; i < goal->ranks[rank].dependencies; i++) {
    const GoalDependency *given = goal_dependency(goal, rank, i);
    const ScriptDependency dependency = {first + given->step, first + given->required,
                                         given->only_started != FALSE};
    g_array_append_val(script->dependencies, dependency);
  }
}

gboolean
background_read_script(const Settings *settings, Script **script, GError **error)
{
  if (!background_needs_script(settings))
    return TRUE;
  g_autoptr(Goal) goal = goal_read(settings->background_pattern, error);
  if (goal == NULL)
    return FALSE;

  *script = g_new(Script, 1);
  **script = (Script){goal->rank_count, g_array_new(FALSE, FALSE, sizeof(ScriptStep)),
                      g_array_new(FALSE, FALSE, sizeof(ScriptDependency))};
  for (int rank = 0; rank < goal->rank_count; rank++)
    add_rank(*script, goal, rank);
  if (script_check(*script, error))
    return TRUE;
  g_prefix_error(error, "background.pattern: %s: ", goal->path);
  return FALSE;
}

/* ---- The run alone ---- */

/* A program gets a copy of an input that is a file. A pipe or a terminal can be read only once, so
 * it gets a bait in place of that, which tells whether it wanted any. Returns the bait, or -1. */
static int
replace_streams(void)
{
  const int nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
  const off_t offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
  const gboolean is_file = offset >= 0 && !isatty(STDIN_FILENO);
  const int input =
      is_file ? open("/proc/self/fd/0", O_RDONLY | O_CLOEXEC) : memfd_create("input", MFD_CLOEXEC);

  dup2(nothing, STDOUT_FILENO);
  dup2(nothing, STDERR_FILENO);
  if (is_file)
    lseek(input, offset, SEEK_SET);
  dup2(input, STDIN_FILENO);
  return !is_file && pwrite(input, "\n", 1, 0) == 1 ? input : -1;
}

G_NORETURN static void
run_alone(const Sweep *sweep, const Run *run, MachineConfig config, const char *const *argv,
          Time *time)
{
  const int bait = replace_streams();
  Settings settings = *config.settings;
  EventStream events = {0};
  Measurement measurement = {0};

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  settings_set(&settings, "background.pattern", "none", NULL);
  config.settings = &settings;
  config.events = &events;
  config.background_script = NULL;
  Job *job = job_new(&config, run->algorithm != NULL ? &run->algorithm->choice : NULL, argv, NULL);
  GError *error = NULL;
  if (job != NULL &&
      sweep->scenario->run(sweep->scenario, job, &run->workload, &measurement, &error) &&
      (bait < 0 || lseek(bait, 0, SEEK_CUR) == 0))
    *time = measurement.time;
  _exit(0);
}

Time
background_time_alone(const Sweep *sweep, const Run *run, const MachineConfig *config,
                      const char *const *argv)
{
  if (!background_is_wanted(config->settings))
    return 0;

  Time *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Time time = 0;
  if (shared != MAP_FAILED) {
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
      run_alone(sweep, run, *config, argv, shared);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
      ;
    time = *shared;
    munmap(shared, sizeof *shared);
  }
  if (time == 0)
    events_warn(config->events, "background",
                "there is no slowdown, since without the other job the run failed, took no time "
                "or read a standard input that is no file");
  return time;
}

void
background_note_slowdown(Measurement *measurement, Time alone)
{
  if (alone > 0 && measurement->metric_count < MEASUREMENT_MAX_METRICS)
    measurement->metrics[measurement->metric_count++] =
        (Metric){"slowdown", METRIC_NUMBER, (double) measurement->time / (double) alone};
}
