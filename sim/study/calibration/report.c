#include "sim/study/calibration/report.h"

#include <math.h>

#include "tools/plot/chart/chart.h"

#define COMPARISON_FORMAT 1

const Breakdown report_breakdowns[REPORT_BREAKDOWNS] = {
    {GROUP_BY_SHAPE, "shape", "by_shape"},
    {GROUP_BY_COLLECTIVE, "collective", "by_collective"},
    {GROUP_BY_ALGORITHM, "algorithm", "by_algorithm"},
    {GROUP_BY_SIZE, "size", "by_size"},
};

/* ---- JSON ---- */

static void
set_shape(JsonObject *object, const Sample *sample)
{
  json_object_set_string_member(object, "machine", sample->machine);
  json_object_set_string_member(object, "shape", sample->shape);
  json_object_set_int_member(object, "ranks", sample->ranks);
  json_object_set_int_member(object, "ranks_per_node", sample->ranks_per_node);
}

static JsonObject *
add_object(JsonArray *array, const Sample *sample, Grouping grouping)
{
  JsonObject *object = json_object_new();
  const gboolean whole = grouping == GROUP_ALL;

  if (whole || grouping == GROUP_BY_SHAPE)
    set_shape(object, sample);
  if (whole || grouping == GROUP_BY_COLLECTIVE || grouping == GROUP_BY_ALGORITHM)
    json_object_set_string_member(object, "collective", sample->collective);
  if (whole || grouping == GROUP_BY_ALGORITHM)
    json_object_set_string_member(object, "algorithm", sample->algorithm);
  if (whole || grouping == GROUP_BY_SIZE)
    json_object_set_int_member(object, "bytes", (gint64) sample->bytes);
  json_array_add_object_element(array, object);
  return object;
}

static void
set_overlap_miss(JsonObject *object, const ErrorSummary *summary)
{
  if (summary->overlap_rows > 0)
    json_object_set_double_member(object, "median_overlap_miss", summary->median_overlap_miss);
}

static JsonArray *
breakdown_to_json(const GArray *comparisons, Grouping grouping)
{
  g_autoptr(GArray) summaries = accuracy_summarise(comparisons, grouping);
  JsonArray *array = json_array_new();

  for (guint i = 0; i < summaries->len; i++) {
    const ErrorSummary *summary = &g_array_index(summaries, ErrorSummary, i);
    JsonObject *object = add_object(array, summary->first, grouping);
    json_object_set_int_member(object, "rows", summary->rows);
    json_object_set_double_member(object, "median_error", summary->median_error);
    json_object_set_double_member(object, "bias", summary->bias);
    json_object_set_double_member(object, "worst_error", summary->worst_error);
    set_overlap_miss(object, summary);
  }
  return array;
}

static JsonArray *
comparisons_to_json(const GArray *comparisons)
{
  JsonArray *array = json_array_new();

  for (guint i = 0; i < comparisons->len; i++) {
    const Comparison *comparison = &g_array_index(comparisons, Comparison, i);
    JsonObject *object = add_object(array, &comparison->replica->sample, GROUP_ALL);
    json_object_set_string_member(object, "platform", comparison->replica->platform);
    json_object_set_double_member(object, "measured", comparison->replica->sample.seconds);
    json_object_set_double_member(object, "simulated", comparison->simulated);
    json_object_set_double_member(object, "error", fabs(comparison_deviation(comparison)));
    if (!comparison->replica->sample.has_overlap)
      continue;
    json_object_set_double_member(object, "measured_overlap", comparison->replica->sample.overlap);
    json_object_set_double_member(object, "simulated_overlap", comparison->simulated_overlap);
  }
  return array;
}

static JsonArray *
skipped_to_json(const Study *study)
{
  JsonArray *array = json_array_new();

  for (guint i = 0; i < study->replicas->len; i++) {
    const Replica *replica = study_replica(study, i);
    if (replica->obstacle == NULL)
      continue;
    JsonObject *object = add_object(array, &replica->sample, GROUP_ALL);
    json_object_set_string_member(object, "file", replica->sample.file);
    json_object_set_int_member(object, "line", replica->sample.line);
    json_object_set_string_member(object, "reason", replica->obstacle);
  }
  return array;
}

JsonObject *
report_to_json(const Study *study, const GArray *comparisons)
{
  const Picks picks = accuracy_picks(comparisons);
  const ErrorSummary overall = accuracy_overall(comparisons);
  JsonObject *report = json_object_new();

  json_object_set_int_member(report, "format", COMPARISON_FORMAT);
  json_object_set_int_member(report, "rows", comparisons->len);
  json_object_set_double_member(report, "median_error", overall.median_error);
  set_overlap_miss(report, &overall);
  json_object_set_double_member(report, "best_pick", (double) picks.right / picks.groups);
  json_object_set_int_member(report, "groups", picks.groups);
  json_object_set_int_member(report, "groups_with_choice", picks.contested);
  json_object_set_string_member(report, "network", study->network);
  for (int i = 0; i < REPORT_BREAKDOWNS; i++)
    json_object_set_array_member(report, report_breakdowns[i].member,
                                 breakdown_to_json(comparisons, report_breakdowns[i].grouping));
  json_object_set_array_member(report, "comparisons", comparisons_to_json(comparisons));
  json_object_set_array_member(report, "skipped", skipped_to_json(study));
  return report;
}

/* ---- The chart ---- */

gboolean
report_draw(const GArray *comparisons, const char *path, GError **error)
{
  g_autofree char *subtitle = g_strdup_printf("%u rows, median error %.1f%%", comparisons->len,
                                              100 * accuracy_overall(comparisons).median_error);
  g_autoptr(Chart) chart = chart_new(CHART_PARITY, "Simulated against measured time", subtitle,
                                     (ChartAxis){"measured time", UNIT_SECONDS, TRUE},
                                     (ChartAxis){"simulated time", UNIT_SECONDS, TRUE});

  for (guint i = 0; i < comparisons->len; i++) {
    const Comparison *comparison = &g_array_index(comparisons, Comparison, i);
    chart_add(chart, &(ChartPoint){.series = comparison->replica->sample.collective,
                                   .x = comparison->replica->sample.seconds,
                                   .y = comparison->simulated});
  }
  return chart_write(chart, path, error);
}
