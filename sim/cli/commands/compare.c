/* `simulate compare`: how far the simulation is from measured times. */
#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/calibration/report.h"
#include "sim/study/results/csv.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"
#include "tools/plot/chart/chart.h"

/* A row per line. */
#define SPREAD_LEVELS 2

static gboolean
write_report(const Study *study, const GArray *comparisons, const char *path, GError **error)
{
  g_autoptr(JsonObject) report = report_to_json(study, comparisons);
  const gboolean as_csv = output_file_format(path, (const char *const[]){".csv", NULL}, NULL) == 0;
  g_autofree char *text = as_csv ? csv_from_objects(member_array(report, "comparisons"))
                                 : json_text_from_object(report, SPREAD_LEVELS);

  if (!g_str_equal(path, "-"))
    return output_file_write(path, text, -1, error);
  fputs(text, stdout);
  return TRUE;
}

static int
compare(const StudyOptions *options, const char *plot, GError **error)
{
  g_autoptr(Study) study = study_new(options, error);
  if (study == NULL)
    return ERROR_INPUT;
  g_autoptr(GArray) comparisons = accuracy_compare(study, &study->settings, error);
  if (comparisons == NULL)
    return study_failure_status(study);

  study_note_obstacles(study);
  if (g_strcmp0(options->output, "-") != 0)
    report_print(study, comparisons, stdout);
  if (options->output != NULL && !write_report(study, comparisons, options->output, error))
    return ERROR_INPUT;
  return plot == NULL || report_draw(comparisons, plot, error) ? 0 : ERROR_INPUT;
}

int
command_compare(char *const *arguments, GError **error)
{
  g_auto(StudyOptions) options = {0};
  g_autofree char *plot = NULL;
  const CommandSyntax syntax = {
      .usage = "compare --measurements FILE [--platform P] [--settings FILE.ini] [--output FILE]",
      .summary = "Simulates every measured row, and reports the error.",
      .entries =
          (const GOptionEntry[]){
              STUDY_OPTION_ENTRIES(options),
              OPTION_REPEATED("settings", &options.settings, "FILE.ini", "the settings to try"),
              OPTION_REPEATED("set", &options.sets, "NAME=VALUE", "one setting; may repeat"),
              OPTION_VALUE("output", 0, &options.output, "FILE",
                           ".json, or .csv for the rows; - for JSON on standard output"),
              OPTION_VALUE("plot", 0, &plot, "FILE",
                           "simulated against measured times, as .svg, .png or .pdf"),
              G_OPTION_ENTRY_NULL},
  };
  g_auto(GStrv) operands = command_line_parse(&syntax, arguments, error);

  if (operands == NULL)
    return ERROR_INPUT;
  if (options.measurements == NULL) {
    error_input(error, "usage: simulate %s", syntax.usage);
    return ERROR_INPUT;
  }
  if ((options.output != NULL && !results_check_path(options.output, error)) ||
      (plot != NULL && !chart_check_path(plot, error)))
    return ERROR_INPUT;
  return compare(&options, plot, error);
}
