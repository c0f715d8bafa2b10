#include "sim/study/sweep/run_command.h"

#include "sim/study/input/assignments.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/sweep/parameters.h"
#include "sim/study/sweep/setup.h"

void
command_line_append(GString *line, const char *word)
{
  static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./:=@_";

  g_string_append_c(line, ' ');
  if (*word != '\0' && word[strspn(word, plain)] == '\0') {
    g_string_append(line, word);
  } else {
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append(line, quoted);
  }
}

static void
append_option(GString *line, const char *name, const char *value)
{
  g_string_append_printf(line, " --%s", name);
  command_line_append(line, value);
}

static void
append_setting(GString *line, const Setting *setting, const Setup *setup)
{
  g_autofree char *value = setting_get_text(setting, &setup->settings);
  g_autofree char *pair = g_strconcat(setting->name, "=", value, NULL);

  append_option(line, "set", pair);
}

/* The command names the preset, which would then win over the platform's properties. */
static void
append_properties_over_preset(GString *line, const Sweep *sweep, const Setup *setup)
{
  Settings preset = setup->settings;
  gsize count = 0;
  const Setting *table = settings_table(&count);

  setup_apply_preset(setup->rma, &preset);
  if (memcmp((const void *) &preset, (const void *) &setup->settings, sizeof preset) == 0)
    return;
  for (const Setting *setting = table; setting < table + count; setting++) {
    g_autofree char *value = setting_get_text(setting, &setup->settings);
    g_autofree char *of_preset = setting_get_text(setting, &preset);
    if (!g_str_equal(value, of_preset) && !assignments_name(sweep->axes.assignments, setting->name))
      append_setting(line, setting, setup);
  }
}

static void
append_settings(GString *line, const Sweep *sweep, const Setup *setup)
{
  append_properties_over_preset(line, sweep, setup);
  for (guint i = 0; i < sweep->axes.assignments->len; i++) {
    const Setting *setting = ((const Assignment *) sweep->axes.assignments->pdata[i])->setting;
    if (setting_applies(setting, setup->platform))
      append_setting(line, setting, setup);
  }
}

char *
run_command_without(const Sweep *sweep, const Run *run, guint left_out)
{
  const Options *options = sweep->options;
  GString *line = g_string_new("simulate");

  append_option(line, "scenario",
                scenario_is_builtin(sweep->scenario) ? sweep->scenario->name : options->scenario);
  for (guint i = 0; i < sweep->parameters->len; i++) {
    const Parameter *parameter = &g_array_index(sweep->parameters, Parameter, i);
    g_autofree char *text = parameter_text(parameter, sweep, run);
    if (text != NULL && parameter->kind != PARAMETER_SETTING &&
        (left_out >> parameter->kind & 1) == 0 && !parameter_is_mundane(parameter, text))
      append_option(line, parameter->name,
                    parameter->kind == PARAMETER_ALGORITHM ? run->algorithm->option : text);
  }
  append_settings(line, sweep, run->setup);
  if (run->workload.no_data)
    g_string_append(line, " --no-data");
  if (options->explain)
    g_string_append(line, " --explain");
  if (options->profile)
    g_string_append(line, " --profile");
  if (options->check != NULL)
    append_option(line, "check", check_names[sweep->check]);
  if (options->suppress != NULL)
    append_option(line, "suppress", options->suppress);
  if (options->program_arguments[0] != NULL)
    g_string_append(line, " --");
  for (char **argument = options->program_arguments; *argument != NULL; argument++)
    command_line_append(line, *argument);
  return g_string_free(line, FALSE);
}

char *
run_command(const Sweep *sweep, const Run *run)
{
  return run_command_without(sweep, run, 0);
}
