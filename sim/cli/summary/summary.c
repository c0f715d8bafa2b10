#include "sim/cli/summary/summary.h"

#include "scenarios/user_program.h"
#include <math.h>

#include "sim/base/error.h"
#include "sim/cli/summary/rows.h"
#include "sim/cli/summary/verdict.h"
#include "sim/study/results/json_text.h"
#include "sim/study/run/record.h"
#include "sim/study/sweep/parameters.h"
#include "sim/study/text_table.h"

/* ---- Cells ---- */

static char *
time_cell(double seconds)
{
  return isnan(seconds) ? NULL : units_format_time(time_from_seconds(seconds));
}

static char *
percent_cell(double percent)
{
  return isnan(percent) ? NULL : g_strdup_printf("%.1f%%", percent);
}

static char *
metric_cell(double value, MetricUnit unit)
{
  if (isnan(value))
    return NULL;
  if (unit == METRIC_SECONDS)
    return time_cell(value);
  return g_strdup_printf(fabs(value) >= 1000 ? "%.0f%s" : "%.4g%s", value,
                         unit == METRIC_PER_SECOND ? "/s" : "");
}

static gboolean
is_number(const Parameter *parameter)
{
  switch (parameter->kind) {
  case PARAMETER_PLATFORM:
  case PARAMETER_NETWORK:
  case PARAMETER_PLACEMENT:
  case PARAMETER_PROGRESS:
  case PARAMETER_RMA:
  case PARAMETER_ALGORITHM:
    return FALSE;
  case PARAMETER_SETTING:
    return parameter->setting->type != SETTING_CHOICE && parameter->setting->type != SETTING_TEXT;
  default:
    return TRUE;
  }
}

static char *
parameter_cell(const Summary *summary, const Parameter *parameter, const Row *row)
{
  g_autofree char *text = parameter_text(parameter, summary->campaign->sweep, row->run);

  if (text == NULL)
    return g_strdup("-");
  if (parameter->kind == PARAMETER_ALGORITHM && row_chosen_algorithm(row) != NULL)
    return g_strdup_printf("%s: %s", text, row_chosen_algorithm(row));

  /* "32KiB" gets a space, like the measured quantities beside it. */
  char *unit = text;
  if (is_number(parameter))
    g_ascii_strtod(text, &unit);
  if (unit == text || *unit == '\0')
    return g_steal_pointer(&text);
  return g_strdup_printf("%.*s %s", (int) (unit - text), text, unit);
}

static const char *
failure_word(JsonObject *record)
{
  JsonArray *diagnostics = member_array(record, "diagnostics");
  JsonNode *verified = json_object_get_member(record, "verified");

  if (json_array_get_length(diagnostics) > 0)
    return member_string(json_array_get_object_element(diagnostics, 0), "rule");
  if (!JSON_NODE_HOLDS_NULL(verified) && !json_node_get_boolean(verified))
    return "wrong data";
  return record_status(record) == ERROR_INPUT ? "refused" : "see above";
}

static char *
failure_cell(const Row *row)
{
  if (row->failed == NULL)
    return NULL;
  if (row->count == 1)
    return g_strdup(failure_word(row->failed->record));
  return g_strdup_printf("%s (%u of %u seeds)", failure_word(row->failed->record), row->failures,
                         row->count);
}

/* The algorithms that share the row, or NULL. */
static char *
twins_cell(const Summary *summary, guint index)
{
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = index + 1;
       summary->has_winners && i < summary->rows->len && !row_at(summary, i)->follows_gap; i++)
    if (row_at(summary, i)->twin == (int) index)
      g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                             row_at(summary, i)->run->algorithm->label);
  return names->len > 0 ? g_strdup(names->str) : NULL;
}

/* These two are for the parameters that vary, but for one kind. */
static void
add_parameter_columns(const Summary *summary, ParameterKind except, TextTable *table)
{
  for (guint i = 0; i < summary->varying->len; i++) {
    const Parameter *parameter = summary->varying->pdata[i];
    if (parameter->kind != except)
      text_table_add_column(table, parameter->name,
                            is_number(parameter) ? ALIGN_RIGHT : ALIGN_LEFT);
  }
}

static void
begin_row(const Summary *summary, const Row *row, ParameterKind except, TextTable *table)
{
  if (row->follows_gap)
    text_table_add_gap(table);
  for (guint i = 0; i < summary->varying->len; i++) {
    const Parameter *parameter = summary->varying->pdata[i];
    if (parameter->kind != except)
      text_table_take(table, parameter_cell(summary, parameter, row));
  }
}

/* ---- A line for each row ---- */

static void
add_columns(const Summary *summary, TextTable *table)
{
  add_parameter_columns(summary, PARAMETER_SEED, table);
  text_table_add_column(table, "auto chose", ALIGN_LEFT);
  text_table_add_column(table, "seeds", ALIGN_RIGHT);
  text_table_add_column(table, summary->seeds_vary ? "median time" : "time", ALIGN_RIGHT);
  text_table_add_column(table, "", ALIGN_LEFT);
  text_table_add_column(table, "min", ALIGN_RIGHT);
  text_table_add_column(table, "max", ALIGN_RIGHT);
  text_table_add_column(table, "spread", ALIGN_RIGHT);
  text_table_add_column(table, "messages", ALIGN_RIGHT);
  text_table_add_column(table, "on the wire", ALIGN_RIGHT);
  text_table_add_column(table, "overlap", ALIGN_RIGHT);
  for (const GList *name = summary->metrics; name != NULL; name = name->next)
    text_table_add_column(table, name->data, ALIGN_RIGHT);
  text_table_add_column(table, "failure", ALIGN_LEFT);
  text_table_add_column(table, "same schedule", ALIGN_LEFT);
}

static void
add_row(const Summary *summary, const Row *row, TextTable *table)
{
  const Spread time = spread_of(row, NULL, "time");
  const double wire_bytes = spread_of(row, NULL, "wire_bytes").median;
  const gboolean seeds = summary->seeds_vary;

  begin_row(summary, row, PARAMETER_SEED, table);
  text_table_add(table, summary->algorithms_compete ? NULL : row_chosen_algorithm(row));
  text_table_take(table, seeds ? g_strdup_printf("%u", row->count) : NULL);
  text_table_take(table, time_cell(time.median));
  text_table_add(table, row->is_fastest ? "*" : NULL);
  text_table_take(table, seeds ? time_cell(time.least) : NULL);
  text_table_take(table, seeds ? time_cell(time.most) : NULL);
  text_table_take(table, seeds ? percent_cell(100 * (time.most - time.least) / time.median) : NULL);
  text_table_take(table, metric_cell(spread_of(row, NULL, "messages").median, METRIC_NUMBER));
  text_table_take(table, isnan(wire_bytes) ? NULL : units_format_bytes((guint64) wire_bytes));
  text_table_take(table, percent_cell(spread_of(row, "overlap", "osu").median));
  for (const GList *name = summary->metrics; name != NULL; name = name->next)
    text_table_take(table, metric_cell(spread_of(row, NULL, name->data).median,
                                       json_object_get_int_member(summary->campaign->metric_units,
                                                                  name->data)));
  text_table_take(table, failure_cell(row));
}

static void
fill_row_by_row(const Summary *summary, TextTable *table)
{
  add_columns(summary, table);
  for (guint i = 0; i < summary->rows->len; i++) {
    if (row_at(summary, i)->twin != NO_TWIN)
      continue;
    add_row(summary, row_at(summary, i), table);
    text_table_take(table, twins_cell(summary, i));
  }
}

/* ---- The progress models side by side, which keeps a race of algorithms on one screen ---- */

static gboolean
fits_side_by_side(const Summary *summary)
{
  const Sweep *sweep = summary->campaign->sweep;

  return sweep->scenario->kind == SCENARIO_COLLECTIVE && sweep->axes.progress->len > 1 &&
         summary->has_winners && !summary->seeds_vary && summary->campaign->status == 0;
}

/* The rows from `first` on are `count` under each model in turn, alike in all else. */
static void
add_side_by_side(const Summary *summary, guint first, guint count, TextTable *table)
{
  for (guint i = first; i < first + count; i++) {
    const Row *row = row_at(summary, i);
    if (row->twin != NO_TWIN)
      continue;
    begin_row(summary, row, PARAMETER_PROGRESS, table);
    text_table_take(table, metric_cell(spread_of(row, NULL, "messages").median, METRIC_NUMBER));
    for (gsize model = 0; model < summary->campaign->sweep->axes.progress->len; model++) {
      const Row *beside = row + model * count;
      text_table_take(table, time_cell(spread_of(beside, NULL, "time").median));
      text_table_add(table, beside->is_fastest ? "*" : NULL);
      text_table_take(table, percent_cell(spread_of(beside, "overlap", "osu").median));
    }
    text_table_take(table, twins_cell(summary, i));
  }
}

static void
fill_side_by_side(const Summary *summary, TextTable *table)
{
  const GArray *models = summary->campaign->sweep->axes.progress;

  add_parameter_columns(summary, PARAMETER_PROGRESS, table);
  text_table_add_column(table, "messages", ALIGN_RIGHT);
  for (guint i = 0; i < models->len; i++) {
    g_autofree char *title =
        g_strconcat("   ", progress_names[g_array_index(models, gint64, i)], NULL);
    text_table_add_column(table, title, ALIGN_RIGHT);
    text_table_add_column(table, "", ALIGN_LEFT);
    text_table_add_column(table, "overlap", ALIGN_RIGHT);
  }
  text_table_add_column(table, "same schedule", ALIGN_LEFT);
  for (guint first = 0; first < summary->rows->len;) {
    guint count = 1;
    while (row_at(summary, first + count)->run->progress == row_at(summary, first)->run->progress)
      count++;
    add_side_by_side(summary, first, count, table);
    first += count * models->len;
  }
}

/* ---- Printing ---- */

/* Each line once, however many runs it holds for. */
static void
describe_compute(const Summary *summary, GString *legend)
{
  const Scenario *program = summary->campaign->sweep->scenario;
  gboolean takes_time = FALSE;

  for (guint i = 0; i < summary->rows->len; i++) {
    const char *model =
        json_object_get_string_member(row_at(summary, i)->first->record, "compute_model");
    const char *line = user_program_describe_compute(model);
    takes_time |= !g_str_equal(model, "declared");
    if (strstr(legend->str, line) == NULL)
      g_string_append(legend, line);
  }
  if (takes_time && user_program_is_unoptimised(program))
    g_string_append(legend, "The code was not optimised; for realistic times build it with "
                            "`simulate-cc -O2 --count-work`.\n");
}

static void
print_legend(const Summary *summary, FILE *stream)
{
  g_autoptr(GString) legend = g_string_new(NULL);
  gboolean has_overlap = FALSE;

  for (guint i = 0; i < summary->rows->len; i++)
    has_overlap |= member_object(row_at(summary, i)->first->record, "overlap") != NULL;
  if (summary->has_winners)
    g_string_append(legend, summary->varying->len > 1 ? "* the fastest algorithm of its group\n"
                                                      : "* the fastest algorithm\n");
  if (summary->seeds_vary)
    g_string_append(legend,
                    "Figures are medians over the seeds; spread is (max - min) / median.\n");
  if (has_overlap)
    g_string_append(legend, "Overlap is the share of the time that computation hides, as the OSU "
                            "benchmarks take it.\n");
  if (summary->campaign->sweep->scenario->kind == SCENARIO_PROGRAM)
    describe_compute(summary, legend);
  if (legend->len > 0)
    fprintf(stream, "\n%s", legend->str);
}

void
summary_print_table(const Campaign *campaign, FILE *stream)
{
  g_auto(Summary) summary = summary_of(campaign);
  g_autoptr(TextTable) table = text_table_new();
  g_autofree char *heading = sweep_heading(campaign->sweep);

  if (summary.rows->len == 0)
    return;
  if (fits_side_by_side(&summary))
    fill_side_by_side(&summary, table);
  else
    fill_row_by_row(&summary, table);
  fprintf(stream, "%s\n\n", heading);
  text_table_print(table, stream);
  print_legend(&summary, stream);
  if (summary.has_winners)
    verdict_print(&summary, stream);
}

void
summary_print_explanations(const Campaign *campaign, FILE *stream)
{
  for (guint i = 0; i < campaign->finished->len; i++) {
    const FinishedRun *finished = &g_array_index(campaign->finished, FinishedRun, i);
    if (finished->explanation == NULL || *finished->explanation == '\0')
      continue;
    g_autofree char *label =
        run_label(campaign->sweep, sweep_run(campaign->sweep, finished->index));
    if (*label != '\0')
      fprintf(stream, "\n== %s ==", label);
    fprintf(stream, "\n%s", finished->explanation);
  }
}
