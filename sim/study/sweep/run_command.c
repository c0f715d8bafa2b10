#include "sim/study/sweep/run_command.h"

#include "sim/study/input/assignments.h"
#include "sim/study/input/command_line.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/sweep/parameters.h"
#include "sim/study/sweep/setup.h"

static void
append_option(GString *line, const char *name, const char *value)
{
  g_string_append_printf(line, " --%s", name);
  command_line_append(line, value);
}

static void
append_settings(GString *line, const Sweep *sweep, const Setup *setup)
{
  for (guint i = 0; i < sweep->axes.assignments->len; i++) {
    const Setting *setting = ((const Assignment *) sweep->axes.assignments->pdata[i])->setting;
    g_autofree char *value = setting_get_text(setting, &setup->settings);
    g_autofree char *pair = g_strconcat(setting->name, "=", value, NULL);
    if (setting_applies(setting, setup->platform))
      append_option(line, "set", pair);
  }
}

char *
run_command(const Sweep *sweep, const Run *run)
{
  const Options *options = sweep->options;
  GString *line = g_string_new("simulate");

  append_option(line, "scenario",
                scenario_is_builtin(sweep->scenario) ? sweep->scenario->name : options->scenario);
  for (guint i = 0; i < sweep->parameters->len; i++) {
    const Parameter *parameter = &g_array_index(sweep->parameters, Parameter, i);
    g_autofree char *text = parameter_text(parameter, sweep, run);
    if (text != NULL && parameter->kind != PARAMETER_SETTING &&
        !parameter_is_mundane(parameter, text))
      append_option(line, parameter->name,
                    parameter->kind == PARAMETER_ALGORITHM ? run->algorithm->option : text);
  }
  append_settings(line, sweep, run->setup);
  if (run->workload.no_data)
    g_string_append(line, " --no-data");
  if (options->explain)
    g_string_append(line, " --explain");
  if (options->check != NULL)
    append_option(line, "check", check_names[sweep->check]);
  if (options->program_arguments[0] != NULL)
    g_string_append(line, " --");
  for (char **argument = options->program_arguments; *argument != NULL; argument++)
    command_line_append(line, *argument);
  return g_string_free(line, FALSE);
}
