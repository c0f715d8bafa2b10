/* --schedule FILE: a collective's schedule, as GOAL or for Graphviz. */
#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/nbc_schedules/analysis/export.h"
#include "sim/study/observers/measured_call.h"
#include "sim/study/sweep/run_files.h"

enum {
  FORMAT_GOAL
};
static const char *const extensions[] = {[FORMAT_GOAL] = ".goal", ".dot", ".gv", NULL};

static gboolean
prepare(const Sweep *sweep, GError **error)
{
  const char *path = sweep->options->schedule;

  if (path == NULL)
    return TRUE;
  if (sweep->scenario->kind != SCENARIO_COLLECTIVE)
    return error_input(error, "--schedule needs a collective as the scenario, not %s",
                       sweep->scenario->name);
  return output_file_format(path, extensions, error) >= 0 &&
         sweep_check_run_files(sweep, path, error);
}

static Time
time_on_machine(const Step *step, gconstpointer machine)
{
  return machine_step_time(machine, step->kind == STEP_COPY ? WORK_COPY : WORK_REDUCE, step->bytes);
}

static gboolean
finish(G_GNUC_UNUSED gpointer state, const RunContext *context, GError **error)
{
  const char *pattern = context->sweep->options->schedule;

  if (pattern == NULL)
    return TRUE;

  g_auto(MeasuredCall) call = measured_call_of(context);
  if (call.algorithm == NULL)
    return TRUE;
  const StepTimer timer = {time_on_machine, job_machine(context->job)};
  g_autofree char *path = run_file_name(context->sweep, context->run, pattern);
  g_autofree char *text = output_file_format(path, extensions, NULL) == FORMAT_GOAL
                              ? schedule_export_goal(call.algorithm, &call.source, timer, error)
                              : schedule_export_dot(call.algorithm, &call.source, error);
  return text != NULL && output_file_write(path, text, -1, error);
}

const RunObserver schedule_writer = {.prepare = prepare, .finish = finish};
