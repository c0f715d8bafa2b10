/* `simulate compare`: how far the simulation is from measured times. */
#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/calibration/report.h"
#include "sim/study/results/csv.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"
#include "sim/study/text_table.h"
#include "tools/plot/chart/chart.h"

/* A row per line. */
#define SPREAD_LEVELS 2

static char *
group_label(const Sample *sample, Grouping grouping)
{
  switch (grouping) {
  case GROUP_BY_SHAPE:
    return g_strchug(
        g_strdup_printf("%s %s (%d ranks)", sample->machine, sample->shape, sample->ranks));
  case GROUP_BY_ALGORITHM:
    return g_strjoin(" ", sample->collective, sample->algorithm, NULL);
  case GROUP_BY_SIZE:
    return units_format_bytes(sample->bytes);
  default:
    return g_strdup(sample->collective);
  }
}

static void
print_breakdown(const GArray *comparisons, Grouping grouping, const char *title)
{
  g_autoptr(GArray) summaries = accuracy_summarise(comparisons, grouping);
  g_autoptr(TextTable) table = text_table_new();

  text_table_add_column(table, title, ALIGN_LEFT);
  for (const char *const *column =
           (const char *const[]){"rows", "median error", "bias", "worst", "overlap miss", NULL};
       *column != NULL; column++)
    text_table_add_column(table, *column, ALIGN_RIGHT);
  for (guint i = 0; i < summaries->len; i++) {
    const ErrorSummary *summary = &g_array_index(summaries, ErrorSummary, i);
    text_table_take(table, group_label(summary->first, grouping));
    text_table_take(table, g_strdup_printf("%u", summary->rows));
    text_table_take(table, g_strdup_printf("%.1f%%", 100 * summary->median_error));
    text_table_take(table, g_strdup_printf("%+.1f%%", 100 * summary->bias));
    text_table_take(table, g_strdup_printf("%.0f%%", 100 * summary->worst_error));
    text_table_take(table, summary->overlap_rows > 0
                               ? g_strdup_printf("%.1f points", summary->median_overlap_miss)
                               : g_strdup(""));
  }
  text_table_print(table, stdout);
  fputc('\n', stdout);
}

static void
print_report(const Study *study, const GArray *comparisons)
{
  const Picks picks = accuracy_picks(comparisons);
  const ErrorSummary overall = accuracy_overall(comparisons);

  for (int i = 0; i < REPORT_BREAKDOWNS; i++)
    print_breakdown(comparisons, report_breakdowns[i].grouping, report_breakdowns[i].title);
  printf("rows simulated: %u of %u\nmedian error: %.1f%%\n", comparisons->len, study->replicas->len,
         100 * overall.median_error);
  if (overall.overlap_rows > 0)
    printf("median overlap miss: %.1f points\n", overall.median_overlap_miss);
  printf("best pick: %.1f%% (%u of %u groups; %u of the %u with a choice of algorithms)\n",
         100.0 * picks.right / picks.groups, picks.right, picks.groups, picks.contested_right,
         picks.contested);
}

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
  g_autoptr(GArray) comparisons = accuracy_compare(study, error);
  if (comparisons == NULL)
    return study_failure_status(study);

  study_note_obstacles(study);
  if (g_strcmp0(options->output, "-") != 0)
    print_report(study, comparisons);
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
