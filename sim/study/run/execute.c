#include "sim/study/run/execute.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/base/error.h"
#include "sim/base/heap.h"
#include "sim/study/exploration/guided_run.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/observers/observers.h"
#include "sim/study/run/background.h"
#include "sim/study/run/record.h"

/* With fewer, a user's program keeps the allocator that it would have anywhere else. */
#define RANKS_WORTH_A_TUNED_HEAP 256

/* In the order in which they finish: timelines come after the choices and findings they show. */
static const RunObserver *const observers[] = {
    &guided_run_observer,   &checker_observer,     &user_algorithm_checker,
    &user_protocol_checker, &collective_explainer, &profile_observer,
    &trace_observer,        &links_writer,         &schedule_writer,
};
#define OBSERVER_COUNT G_N_ELEMENTS(observers)

LoadedPlatform *
execute_load(const Setup *setup)
{
  LoadedPlatform *loaded = g_new0(LoadedPlatform, 1);

  if (setup->platform->source != NULL)
    loaded->platform = platform_load(setup->platform->source, &setup->settings, &loaded->error);
  return loaded;
}

gboolean
execute_prepare(const Sweep *sweep, GError **error)
{
  for (gsize i = 0; i < OBSERVER_COUNT; i++)
    if (observers[i]->prepare != NULL && !observers[i]->prepare(sweep, error))
      return FALSE;
  return TRUE;
}

/* Every observer gets to finish. The first failure, the run's own before theirs, is kept. */
static void
finish_observers(const RunContext *context, gpointer *states, GError **error)
{
  for (gsize i = 0; i < OBSERVER_COUNT; i++) {
    g_autoptr(GError) failure = NULL;
    if (observers[i]->finish != NULL && !observers[i]->finish(states[i], context, &failure) &&
        *error == NULL)
      *error = g_steal_pointer(&failure);
  }
}

/* A program's time is of interest however it ended; half of a measured region is not. */
static gboolean
has_figures(const Scenario *scenario, const GError *failure)
{
  return failure == NULL || (scenario->kind == SCENARIO_PROGRAM && failure->code != ERROR_INPUT);
}

/* A program shares our process. What it changes there must not move, hide or reword our files. */
static void
run_scenario(const RunContext *context, Measurement *measurement, GError **error)
{
  const Scenario *scenario = context->sweep->scenario;
  const int folder = open(".", O_PATH | O_CLOEXEC);
  const mode_t mask = umask(0);

  umask(mask);
  scenario->run(scenario, context->job, &context->run->workload, measurement, error);
  umask(mask);
  setlocale(LC_ALL, "C");
  if (folder >= 0 && fchdir(folder) != 0)
    g_error("cannot return to the working folder: %s", g_strerror(errno));
  close(folder);
}

/* Takes the job. */
static void
run_observed(RunContext *context, Time alone, JsonObject *units, GError **error)
{
  const Scenario *scenario = context->sweep->scenario;
  g_auto(Measurement) measurement = {0};
  gpointer states[OBSERVER_COUNT] = {NULL};

  context->measurement = &measurement;
  for (gsize i = 0; i < OBSERVER_COUNT; i++)
    if (observers[i]->attach != NULL)
      states[i] = observers[i]->attach(context);

  run_scenario(context, &measurement, error);
  context->failure = *error;
  if (*error == NULL)
    background_note_slowdown(&measurement, alone);
  if (has_figures(scenario, context->failure))
    record_set_measurement(context->fields, &measurement);
  for (int i = 0; i < measurement.metric_count; i++)
    json_object_set_int_member(units, measurement.metrics[i].name, measurement.metrics[i].unit);
  if (*error == NULL && measurement.verified == VERIFIED_WRONG)
    g_set_error(error, FENCEPOST_ERROR, ERROR_FAILED, "wrong data: %s", measurement.wrong_data);

  finish_observers(context, states, error);
  context->measurement = NULL;
  g_clear_pointer(&context->job, job_free);
  for (gsize i = 0; i < OBSERVER_COUNT; i++)
    if (states[i] != NULL && observers[i]->release != NULL)
      observers[i]->release(states[i]);
}

/* Only a user's program has one, which is how the library tells it from a built-in scenario. */
static GStrv
program_argv(const Sweep *sweep)
{
  const Options *options = sweep->options;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  if (sweep->scenario->kind != SCENARIO_PROGRAM)
    return NULL;
  g_strv_builder_add(builder, options->scenario);
  g_strv_builder_addv(builder, (const char **) options->program_arguments);
  return g_strv_builder_end(builder);
}

static void
run_on_platform(RunContext *context, Platform *platform, EventStream *events, JsonObject *units,
                GError **error)
{
  const Run *run = context->run;
  g_auto(GStrv) argv = program_argv(context->sweep);
  g_autofree int *host_of_rank = NULL;
  g_autoptr(Script) script = NULL;

  if (!background_read_script(&run->setup->settings, &script, error))
    return;
  if (platform != NULL) {
    host_of_rank =
        placement_assign(&run->placement, run->setup->platform->source, run->ranks, error);
    if (host_of_rank == NULL)
      return;
  }

  const MachineConfig config = {
      .settings = &run->setup->settings,
      .events = events,
      .platform = platform,
      .network = run->network,
      .progress = run->progress,
      .ranks = run->ranks,
      .host_of_rank = host_of_rank,
      .seeded = run->seeded,
      .seed = run->seed,
      .chooser = guided_run_chooser(),
      .background_script = script,
  };
  context->job = job_new(&config, run->algorithm != NULL ? &run->algorithm->choice : NULL,
                         (const char *const *) argv, error);
  if (context->job != NULL)
    run_observed(context,
                 background_time_alone(context->sweep, run, &config, (const char *const *) argv),
                 units, error);
}

JsonObject *
execute_run(const Sweep *sweep, const Run *run, const LoadedPlatform *loaded)
{
  EventStream events = {0};
  g_autoptr(Findings) findings = findings_new(&events);
  g_autoptr(GString) explanation = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  JsonObject *report = json_object_new();
  JsonObject *units = json_object_new();
  RunContext context = {
      .sweep = sweep, .run = run, .fields = json_object_new(), .explanation = explanation};

  if (scenario_is_builtin(sweep->scenario) || run->ranks >= RANKS_WORTH_A_TUNED_HEAP)
    heap_prepare(run->memory);
  if (loaded->error != NULL)
    error = g_error_copy(loaded->error);
  else
    run_on_platform(&context, loaded->platform, &events, units, &error);

  g_autofree char *diagnostics = findings_format(findings);
  const int status = error != NULL ? error->code : 0;
  fputs(diagnostics, stderr);
  record_set_findings(context.fields, findings);
  record_set_warnings(context.fields, sweep, run, findings);
  /* Findings speak for themselves. */
  if (findings_count(findings) > 0)
    record_set_status(context.fields, ERROR_MISUSE,
                      error != NULL && status != ERROR_MISUSE ? error->message : NULL);
  else
    record_set_status(context.fields, status, error != NULL ? error->message : NULL);

  json_object_set_object_member(report, "fields", context.fields);
  json_object_set_object_member(report, "units", units);
  json_object_set_string_member(report, "explanation", explanation->str);
  return report;
}
