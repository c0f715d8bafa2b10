/* `simulate calibrate`: fits the settings to measured times, and writes them as a settings file. */
#include <stdio.h>

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/calibration/fit.h"
#include "sim/study/input/assignments.h"

#define COMMENT_COLUMN 32

static char *
remark_on(const Fit *fit, int index)
{
  const int partner = fit->certainties[index].partner;

  switch (fit->outcomes[index]) {
  case FIT_NOT_NEEDED:
    return g_strdup("not needed to explain the data");
  case FIT_NO_EFFECT:
    return g_strdup("undetermined: no row depends on it");
  case FIT_BRACKETED:
    return g_strdup("the best value tried; undetermined between it and the next");
  case FIT_UNCERTAIN:
    if (fit->knobs.items[index].kind == KNOB_CHOICE)
      return g_strdup("undetermined: another choice fits about as well");
    return partner < 0 ? g_strdup("undetermined: the rows hardly depend on it")
                       : g_strconcat("undetermined: the data cannot tell it from ",
                                     fit->knobs.items[partner].setting->name, NULL);
  default:
    return g_strdup("fitted");
  }
}

/* Takes the remark. A setting that the data say nothing of is left to its default, or to the
 * platform's own value. */
static void
append_setting(GString *text, const Setting *setting, const Settings *settings, gboolean is_set,
               char *remark)
{
  g_autofree char *value = setting_get_text(setting, settings);
  g_autofree char *line = g_strdup_printf("%s%s = %s", is_set ? "" : "# ", setting->name, value);

  g_string_append_printf(text, "%-*s # %s\n", COMMENT_COLUMN, line, remark);
  g_free(remark);
}

static gboolean
differs_from_default(const Setting *setting, const Settings *settings)
{
  Settings defaults;

  settings_init(&defaults);
  g_autofree char *usual = setting_get_text(setting, &defaults);
  g_autofree char *value = setting_get_text(setting, settings);
  return !g_str_equal(usual, value);
}

static int
knob_index(const Knobs *knobs, const Setting *setting)
{
  for (int i = 0; i < knobs->count; i++)
    if (knobs->items[i].setting == setting)
      return i;
  return -1;
}

static char *
settings_text(const Study *study, const Fit *fit)
{
  GString *text = g_string_new(NULL);
  gsize count;
  const Setting *table = settings_table(&count);

  g_string_append_printf(text,
                         "# Fitted by `simulate calibrate` for --network %s.\n"
                         "# The median error on the %u rows that it was fitted to is %.1f%%.\n",
                         study->network, fit->rows, 100 * fit->median_error);
  if (fit->has_overlap)
    g_string_append_printf(text, "# The median miss of their overlap is %.1f points.\n",
                           fit->median_overlap_miss);
  g_string_append(text, "# Settings that are not listed were not fitted.\n[settings]\n");
  for (const Setting *setting = table; setting < table + count; setting++) {
    const int index = knob_index(&fit->knobs, setting);
    const gboolean unusual = differs_from_default(setting, &fit->settings);
    const gboolean moved =
        setting->type == SETTING_RATE &&
        setting_get_number(setting, &fit->settings) != setting_get_number(setting, &fit->start);
    if (index >= 0)
      append_setting(text, setting, &fit->settings,
                     unusual || fit->outcomes[index] != FIT_NO_EFFECT, remark_on(fit, index));
    else if (unusual || moved)
      append_setting(text, setting, &fit->settings, TRUE,
                     g_strdup(moved ? "fitted with nic.bandwidth" : "as given"));
  }
  return g_string_free(text, FALSE);
}

static gboolean
check_one_machine(const Study *study, GError **error)
{
  const char *machine = NULL;

  for (guint i = 0; i < study->replicas->len; i++) {
    const Sample *sample = &study_replica(study, i)->sample;
    if (*sample->machine == '\0')
      continue;
    if (machine != NULL && sample->machine != machine)
      return error_input(error,
                         "%s:%d: this row is of '%s' and earlier ones of '%s'; calibrate "
                         "one machine at a time",
                         sample->file, sample->line, sample->machine, machine);
    machine = sample->machine;
  }
  return TRUE;
}

static int
calibrate(const StudyOptions *options, GError **error)
{
  g_autoptr(Study) study = study_new(options, error);
  if (study == NULL || !check_one_machine(study, error))
    return ERROR_INPUT;

  g_autoptr(GPtrArray) held = assignments_read(NULL, options->sets, NULL);
  const Knobs knobs = knobs_of(study, held);
  Fit fit;
  if (!fit_settings(study, &knobs, &fit, error))
    return study_failure_status(study);

  g_autofree char *text = settings_text(study, &fit);
  fputs(text, stdout);
  return g_str_equal(options->output, "-") || output_file_write(options->output, text, -1, error)
             ? 0
             : ERROR_INPUT;
}

int
command_calibrate(char *const *arguments, GError **error)
{
  g_auto(StudyOptions) options = {0};
  const CommandSyntax syntax = {
      .usage = "calibrate --measurements FILE [--platform P] --output FILE.ini",
      .summary = "Fits the settings to measured times, and says which the data cannot determine.",
      .entries =
          (const GOptionEntry[]){
              STUDY_OPTION_ENTRIES(options),
              OPTION_REPEATED("settings", &options.settings, "FILE.ini",
                              "where the fit starts, and what it leans towards"),
              OPTION_REPEATED("set", &options.sets, "NAME=VALUE",
                              "a setting that is not to be fitted"),
              OPTION_VALUE("output", 0, &options.output, "FILE.ini",
                           "the settings file to write; - for standard output only"),
              G_OPTION_ENTRY_NULL},
  };
  g_auto(GStrv) operands = command_line_parse(&syntax, arguments, error);

  if (operands == NULL)
    return ERROR_INPUT;
  if (options.measurements == NULL || options.output == NULL) {
    error_input(error, "usage: simulate %s", syntax.usage);
    return ERROR_INPUT;
  }
  if (!g_str_equal(options.output, "-") && !output_file_check(options.output, error))
    return ERROR_INPUT;
  return calibrate(&options, error);
}
