#include "tools/plot/study/study.h"

#include <math.h>

#include "sim/base/error.h"
#include "sim/base/sorting.h"
#include "tools/plot/study/metrics.h"
#include "tools/plot/study/roles.h"

/* An axis is logarithmic once its values span this ratio. */
#define WORTH_LOG_AXIS 8

/* The runs that differ only in their seed. */
typedef struct {
  char *place; /* its panel and position, which its rivals share */
  char *row, *column, *series;
  double x, y;
  GArray *values;         /* in order, once all are there */
  gboolean wins, is_tied; /* in a map */
} Sample;

static void
sample_free(gpointer data)
{
  Sample *sample = data;

  g_free(sample->place);
  g_free(sample->row);
  g_free(sample->column);
  g_free(sample->series);
  g_array_unref(sample->values);
  g_free(sample);
}

static double
sample_median(const Sample *sample)
{
  return median_of_sorted((const double *) sample->values->data, sample->values->len);
}

static Sample *
sample_new(const Roles *roles, JsonObject *run)
{
  Sample *sample = g_new(Sample, 1);
  GString *row = g_string_new(NULL);

  for (guint i = 0; i < roles->rows->len; i++) {
    g_autofree char *phrase = factor_phrase(roles->rows->pdata[i], run);
    g_string_append_printf(row, "%s%s", i > 0 ? ", " : "", phrase);
  }
  *sample =
      (Sample){.row = g_string_free(row, FALSE),
               .column = roles->column != NULL ? factor_phrase(roles->column, run) : g_strdup(""),
               .series = roles->series != NULL ? factor_phrase(roles->series, run) : g_strdup(""),
               .x = roles->x != NULL ? factor_number(roles->x, run) : 0,
               .y = roles->y != NULL ? factor_number(roles->y, run) : 0,
               .values = g_array_new(FALSE, FALSE, sizeof(double))};
  sample->place =
      g_strdup_printf("%s\n%s\n%a %a", sample->row, sample->column, sample->x, sample->y);
  return sample;
}

static GPtrArray *
gather_samples(GPtrArray *runs, const Roles *roles, const ChartMetric *metric)
{
  GPtrArray *samples = g_ptr_array_new_with_free_func(sample_free);
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < runs->len; i++) {
    const double value = chart_metric_value(metric, runs->pdata[i]);
    Sample *sample = sample_new(roles, runs->pdata[i]);
    g_autofree char *key = g_strconcat(sample->place, sample->series, NULL);
    Sample *same = g_hash_table_lookup(known, key);
    if (same != NULL || isnan(value + sample->x + sample->y)) {
      sample_free(sample);
      sample = same;
    } else {
      g_ptr_array_add(samples, sample);
      g_hash_table_insert(known, g_steal_pointer(&key), sample);
    }
    if (sample != NULL && !isnan(value))
      g_array_append_val(sample->values, value);
  }
  for (guint i = 0; i < samples->len; i++)
    g_array_sort(((Sample *) samples->pdata[i])->values, compare_doubles);
  return samples;
}

static ChartPoint
point_of(const Sample *sample, double divisor)
{
  return (ChartPoint){.row = sample->row,
                      .column = sample->column,
                      .series = sample->series,
                      .x = sample->x,
                      .y = sample_median(sample) / divisor,
                      .low = g_array_index(sample->values, double, 0) / divisor,
                      .high =
                          g_array_index(sample->values, double, sample->values->len - 1) / divisor};
}

/* A series that a setting names is "rma.lock mcs", and its value alone will do. */
static gboolean
is_baseline(const Sample *sample, const char *baseline)
{
  const char *value = strrchr(sample->series, ' ');
  return g_ascii_strcasecmp(sample->series, baseline) == 0 ||
         (value != NULL && g_str_equal(value + 1, baseline));
}

static gboolean
add_ratios(Chart *chart, GPtrArray *samples, const char *baseline, GError **error)
{
  g_autoptr(GHashTable) bases = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (guint i = 0; i < samples->len; i++) {
    Sample *sample = samples->pdata[i];
    if (is_baseline(sample, baseline))
      g_hash_table_insert(bases, sample->place, sample);
    if (*sample->series != '\0' &&
        !g_ptr_array_find_with_equal_func(names, sample->series, g_str_equal, NULL))
      g_ptr_array_add(names, sample->series);
  }
  if (g_hash_table_size(bases) == 0)
    return error_unknown_name(error, "baseline", baseline, (const char *const *) names->pdata);
  for (guint i = 0; i < samples->len; i++) {
    const Sample *base = g_hash_table_lookup(bases, ((Sample *) samples->pdata[i])->place);
    if (base == NULL || sample_median(base) == 0)
      continue;
    const ChartPoint point = point_of(samples->pdata[i], sample_median(base));
    chart_add(chart, &point);
  }
  return TRUE;
}

/* Of the rivals that have the best figure, the first wins. `auto` only repeats one of the others.
 */
static void
find_winners(GPtrArray *samples, const ChartMetric *metric)
{
  g_autoptr(GHashTable) winners = g_hash_table_new(g_str_hash, g_str_equal);
  const double sign = metric->more_is_better ? 1 : -1;

  for (guint i = 0; i < samples->len; i++) {
    Sample *sample = samples->pdata[i];
    Sample *best = g_hash_table_lookup(winners, sample->place);
    const double lead = best != NULL ? sign * (sample_median(sample) - sample_median(best)) : 1;
    if (lead < 0 || (lead == 0 && !g_str_equal(best->series, "auto"))) {
      best->is_tied |= lead == 0 && !g_str_equal(sample->series, "auto");
      continue;
    }
    if (best != NULL)
      best->wins = best->is_tied = FALSE;
    sample->wins = TRUE;
    g_hash_table_insert(winners, sample->place, sample);
  }
}

static void
add_winners(Chart *chart, GPtrArray *samples, const ChartMetric *metric)
{
  for (guint i = 0; i < samples->len; i++) {
    const Sample *sample = samples->pdata[i];
    if (!sample->wins)
      continue;
    g_autofree char *figure = chart_format(sample_median(sample), metric->unit);
    g_autofree char *note = g_strconcat(figure, sample->is_tied ? "*" : "", NULL);
    chart_add(chart, &(ChartPoint){.row = sample->row,
                                   .column = sample->column,
                                   .series = sample->series,
                                   .x = sample->x,
                                   .y = sample->y,
                                   .note = note});
  }
}

static ChartAxis
axis_of(const Factor *factor, GPtrArray *samples)
{
  double least = INFINITY, most = 0;

  if (factor == NULL)
    return (ChartAxis){0};
  for (guint i = 0; i < samples->len; i++) {
    const double x = ((Sample *) samples->pdata[i])->x;
    least = x > 0 ? MIN(least, x) : least;
    most = MAX(most, x);
  }
  const gboolean doubles = factor->unit == UNIT_BYTES || g_str_equal(factor->field, "ranks");
  return (ChartAxis){factor->label, factor->unit, doubles || most >= WORTH_LOG_AXIS * least};
}

static void
append_omission(GString *text, guint runs, const char *which)
{
  if (runs > 0)
    g_string_append_printf(text, "; without %u run%s %s", runs, runs == 1 ? "" : "s", which);
}

static char *
subtitle_of(GPtrArray *runs, GPtrArray *samples, guint all_runs, gboolean is_map)
{
  g_autofree char *shared = factors_subtitle(runs);
  GString *text = g_string_new(shared);
  guint shown = 0, seeds = 1;
  gboolean has_ties = FALSE;

  for (guint i = 0; i < samples->len; i++) {
    const Sample *sample = samples->pdata[i];
    shown += sample->values->len;
    seeds = MAX(seeds, sample->values->len);
    has_ties |= sample->is_tied;
  }
  if (seeds > 1)
    g_string_append_printf(text, "; median %sof %u runs", is_map ? "" : "and range ", seeds);
  append_omission(text, all_runs - runs->len, "that failed");
  append_omission(text, runs->len - shown, "with no such figure");
  if (has_ties)
    g_string_append(text, "; * another algorithm does just as well");
  return g_string_free(text, FALSE);
}

static Chart *
empty_chart(GPtrArray *runs, const char *subtitle, const Roles *roles, GPtrArray *samples,
            const ChartMetric *metric, const char *baseline)
{
  g_autofree char *subject = factors_title(runs);
  const ChartAxis x = axis_of(roles->x, samples);

  if (roles->y != NULL) {
    g_autofree char *title =
        g_strdup_printf("%s: the algorithm with the %s %s", subject,
                        metric->more_is_better ? "most" : "least", metric->label);
    return chart_new(CHART_MAP, title, subtitle, x,
                     (ChartAxis){roles->y->label, roles->y->unit, TRUE});
  }
  g_autofree char *ratio =
      g_strdup_printf("%s, relative to %s", metric->label, baseline != NULL ? baseline : "");
  return chart_new(roles->x != NULL ? CHART_LINES : CHART_BARS, subject, subtitle, x,
                   baseline != NULL ? (ChartAxis){ratio, UNIT_RATIO, TRUE}
                                    : (ChartAxis){metric->label, metric->unit, metric->log});
}

/* The time of a run that broke off says nothing. */
static GPtrArray *
successful_runs(JsonArray *all)
{
  GPtrArray *runs = g_ptr_array_new();

  for (guint i = 0; i < json_array_get_length(all); i++) {
    JsonObject *run = json_array_get_object_element(all, i);
    if (!(number_in(json_object_get_member(run, "status")) > 0))
      g_ptr_array_add(runs, run);
  }
  return runs;
}

Chart *
study_chart(JsonArray *all, const char *metric_name, const char *baseline, GError **error)
{
  g_autoptr(GPtrArray) runs = successful_runs(all);
  g_autoptr(GArray) factors = factors_varied(runs);
  const char *usual = roles_vary_overlap(factors) ? "overlap.osu" : "time";
  const ChartMetric *metric = chart_metric_find(metric_name != NULL ? metric_name : usual, error);

  if (metric == NULL)
    return NULL;
  g_auto(Roles) roles =
      roles_assign(factors, g_str_has_prefix(metric->name, "overlap."), baseline == NULL);
  g_autoptr(GPtrArray) samples = gather_samples(runs, &roles, metric);
  if (samples->len == 0) {
    error_input(error, "there is nothing to chart: no run that succeeded has a figure for %s",
                metric->name);
    return NULL;
  }
  if (roles.y != NULL)
    find_winners(samples, metric);
  g_autofree char *subtitle =
      subtitle_of(runs, samples, json_array_get_length(all), roles.y != NULL);
  g_autoptr(Chart) chart = empty_chart(runs, subtitle, &roles, samples, metric, baseline);

  if (baseline != NULL)
    return add_ratios(chart, samples, baseline, error) ? g_steal_pointer(&chart) : NULL;
  if (roles.y != NULL)
    add_winners(chart, samples, metric);
  for (guint i = 0; roles.y == NULL && i < samples->len; i++) {
    const ChartPoint point = point_of(samples->pdata[i], 1);
    chart_add(chart, &point);
  }
  return g_steal_pointer(&chart);
}
