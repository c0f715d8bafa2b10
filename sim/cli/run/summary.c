#include "sim/cli/run/summary.h"

#include <math.h>
#include <stdlib.h>

#include "sim/base/error.h"
#include "sim/cli/results/json_text.h"
#include "sim/cli/run/record.h"
#include "sim/cli/sweep/parameters.h"
#include "sim/cli/text_table.h"

/* A line of the table: one run, or neighbours that differ only in their seeds. */
typedef struct {
  const Run *run;
  const FinishedRun *first;
  guint count;
  const FinishedRun *failed; /* the first that did, or NULL */
  guint failures;
  gboolean is_fastest;
  gboolean follows_gap;
} Row;

typedef struct {
  const Campaign *campaign;
  GPtrArray *varying; /* of Parameter; the seed is never among them */
  gboolean seeds_vary;
  GArray *rows;
  GList *metrics; /* their names */
} Summary;

/* ---- Figures ---- */

static int
compare_doubles(gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

typedef struct {
  double median, least, most; /* NAN if no run has the figure */
} Spread;

/* Of a record's member, or of a member of its object `within`. Runs that failed count only when
 * all did. */
static Spread
spread_of(const Row *row, const char *within, const char *name)
{
  g_autofree double *values = g_new(double, row->count);
  guint count = 0;

  for (guint i = 0; i < row->count; i++) {
    JsonObject *record = row->first[i].record;
    const double value =
        member_number(within != NULL ? member_object(record, within) : record, name);
    if (!isnan(value) && (record_status(record) == 0 || row->failures == row->count))
      values[count++] = value;
  }
  if (count == 0)
    return (Spread){NAN, NAN, NAN};
  qsort(values, count, sizeof *values, compare_doubles);
  return (Spread){(values[(count - 1) / 2] + values[count / 2]) / 2, values[0], values[count - 1]};
}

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

/* ---- Rows ---- */

/* How many of the varying parameters, from the slowest on, the two runs share. */
static guint
shared_parameters(const Summary *summary, const Run *one, const Run *other)
{
  guint shared = 0;

  for (; shared < summary->varying->len; shared++) {
    const Parameter *parameter = summary->varying->pdata[shared];
    g_autofree char *a = parameter_text(parameter, summary->campaign->sweep, one);
    g_autofree char *b = parameter_text(parameter, summary->campaign->sweep, other);
    if (g_strcmp0(a, b) != 0)
      break;
  }
  return shared;
}

static Row *
row_at(const Summary *summary, guint index)
{
  return &g_array_index(summary->rows, Row, index);
}

static gboolean
algorithms_compete(const Summary *summary)
{
  const GPtrArray *varying = summary->varying;
  return varying->len > 0 &&
         ((const Parameter *) varying->pdata[varying->len - 1])->kind == PARAMETER_ALGORITHM;
}

static void
gather_rows(Summary *summary)
{
  const GArray *finished = summary->campaign->finished;
  const guint varying = summary->varying->len;
  /* Blank lines set apart each contest of algorithms, or else each value of the first column. */
  const guint in_block = algorithms_compete(summary) ? varying - 1 : varying > 1;
  Row *row = NULL;

  for (guint i = 0; i < finished->len; i++) {
    const FinishedRun *next = &g_array_index(finished, FinishedRun, i);
    const Run *run = sweep_run(summary->campaign->sweep, next->index);
    const guint shared = row != NULL ? shared_parameters(summary, row->run, run) : 0;
    if (row == NULL || shared < varying) {
      const Row added = {.run = run, .first = next, .follows_gap = i > 0 && shared < in_block};
      g_array_append_val(summary->rows, added);
      row = row_at(summary, summary->rows->len - 1);
    }
    row->count++;
    if (record_status(next->record) != 0 && row->failures++ == 0)
      row->failed = next;
  }
}

static double
contest_time(const Row *row)
{
  return row->failed == NULL ? spread_of(row, NULL, "time").median : INFINITY;
}

/* Returns whether it marked any. A contest that lacks some of its runs, in a shard, has no winner.
 */
static gboolean
mark_fastest(const Summary *summary)
{
  gboolean marked = FALSE;

  if (!algorithms_compete(summary) ||
      summary->campaign->finished->len < summary->campaign->sweep->runs->len)
    return FALSE;
  for (guint first = 0, end = 0; first < summary->rows->len; first = end) {
    double least = contest_time(row_at(summary, first));
    for (end = first + 1; end < summary->rows->len && !row_at(summary, end)->follows_gap; end++)
      least = fmin(least, contest_time(row_at(summary, end)));
    for (guint i = first; i < end && isfinite(least); i++)
      marked |= row_at(summary, i)->is_fastest = contest_time(row_at(summary, i)) == least;
  }
  return marked;
}

/* ---- Cells ---- */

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

/* What `auto` chose, or NULL. */
static const char *
chosen_algorithm(const Row *row)
{
  const char *ran = member_string(row->first->record, "algorithm");
  return ran != NULL && row->run->algorithm != NULL && !g_str_equal(ran, row->run->algorithm->label)
             ? ran
             : NULL;
}

static char *
parameter_cell(const Summary *summary, const Parameter *parameter, const Row *row)
{
  g_autofree char *text = parameter_text(parameter, summary->campaign->sweep, row->run);

  if (text == NULL)
    return g_strdup("-");
  if (parameter->kind == PARAMETER_ALGORITHM && chosen_algorithm(row) != NULL)
    return g_strdup_printf("%s: %s", text, chosen_algorithm(row));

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

/* ---- The table ---- */

static void
add_columns(const Summary *summary, TextTable *table)
{
  for (guint i = 0; i < summary->varying->len; i++) {
    const Parameter *parameter = summary->varying->pdata[i];
    text_table_add_column(table, parameter->name, is_number(parameter) ? ALIGN_RIGHT : ALIGN_LEFT);
  }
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
}

static void
add_row(const Summary *summary, const Row *row, TextTable *table)
{
  const Spread time = spread_of(row, NULL, "time");
  const double wire_bytes = spread_of(row, NULL, "wire_bytes").median;
  const gboolean seeds = summary->seeds_vary;

  if (row->follows_gap)
    text_table_add_gap(table);
  for (guint i = 0; i < summary->varying->len; i++)
    text_table_take(table, parameter_cell(summary, summary->varying->pdata[i], row));
  text_table_add(table, algorithms_compete(summary) ? NULL : chosen_algorithm(row));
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
print_legend(const Summary *summary, gboolean has_winners, FILE *stream)
{
  g_autoptr(GString) legend = g_string_new(NULL);
  gboolean has_overlap = FALSE;

  for (guint i = 0; i < summary->rows->len; i++)
    has_overlap |= member_object(row_at(summary, i)->first->record, "overlap") != NULL;
  if (has_winners)
    g_string_append(legend, summary->varying->len > 1 ? "* the fastest algorithm of its group\n"
                                                      : "* the fastest algorithm\n");
  if (summary->seeds_vary)
    g_string_append(legend,
                    "Figures are medians over the seeds; spread is (max - min) / median.\n");
  if (has_overlap)
    g_string_append(legend, "Overlap is the share of the time that computation hides, as the OSU "
                            "benchmarks take it.\n");
  if (!json_object_get_boolean_member(row_at(summary, 0)->first->record, "deterministic"))
    g_string_append(legend, "With compute=measured, times differ from one run to the next.\n");
  if (legend->len > 0)
    fprintf(stream, "\n%s", legend->str);
}

void
summary_print_table(const Campaign *campaign, FILE *stream)
{
  const GArray *parameters = campaign->sweep->parameters;
  g_autoptr(GPtrArray) varying = g_ptr_array_new();
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
  g_autoptr(GList) metrics = json_object_get_members(campaign->metric_units);
  g_autoptr(TextTable) table = text_table_new();
  g_autofree char *heading = sweep_heading(campaign->sweep);
  Summary summary = {.campaign = campaign, .varying = varying, .rows = rows, .metrics = metrics};

  if (campaign->finished->len == 0)
    return;
  for (guint i = 0; i < parameters->len; i++) {
    Parameter *parameter = &g_array_index(parameters, Parameter, i);
    if (parameter->kind == PARAMETER_SEED)
      summary.seeds_vary = parameter->varies;
    else if (parameter->varies)
      g_ptr_array_add(varying, parameter);
  }
  gather_rows(&summary);
  const gboolean has_winners = mark_fastest(&summary);
  add_columns(&summary, table);
  for (guint i = 0; i < rows->len; i++)
    add_row(&summary, row_at(&summary, i), table);

  fprintf(stream, "%s\n\n", heading);
  text_table_print(table, stream);
  print_legend(&summary, has_winners, stream);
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
