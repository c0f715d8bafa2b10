#include "sim/study/calibration/accuracy.h"

#include "sim/base/sorting.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

typedef int (*SampleOrder)(const Sample *one, const Sample *other);

GArray *
accuracy_compare(Study *study, GError **error)
{
  g_autoptr(GArray) rows = study_possible_rows(study);
  g_autoptr(GArray) comparisons = g_array_new(FALSE, FALSE, sizeof(Comparison));

  study_note_duration("the comparison", study_effort(study, rows));
  g_autofree Prediction *predictions = study_predict(study, rows, &study->settings, 1, error);
  if (predictions == NULL)
    return NULL;
  for (guint i = 0; i < rows->len; i++) {
    const Comparison comparison = {study_replica(study, g_array_index(rows, guint, i)),
                                   predictions[i].seconds, predictions[i].overlap};
    if (comparison.replica->obstacle == NULL)
      g_array_append_val(comparisons, comparison);
  }
  if (comparisons->len > 0)
    return g_steal_pointer(&comparisons);
  study_refuse_all_rows(study, error);
  return NULL;
}

double
comparison_deviation(const Comparison *comparison)
{
  return comparison->simulated / comparison->replica->sample.seconds - 1;
}

/* ---- Groups ---- */

static int
all_alike(G_GNUC_UNUSED const Sample *one, G_GNUC_UNUSED const Sample *other)
{
  return 0;
}

static int
by_shape(const Sample *one, const Sample *other)
{
  if (one->machine != other->machine)
    return strcmp(one->machine, other->machine);
  if (one->ranks != other->ranks)
    return COMPARE(one->ranks, other->ranks);
  if (one->shape != other->shape)
    return strcmp(one->shape, other->shape);
  return COMPARE(one->ranks_per_node, other->ranks_per_node);
}

static int
by_collective(const Sample *one, const Sample *other)
{
  return strcmp(one->collective, other->collective);
}

static int
by_algorithm(const Sample *one, const Sample *other)
{
  const int order = by_collective(one, other);
  return order != 0 ? order : strcmp(one->algorithm, other->algorithm);
}

static int
by_size(const Sample *one, const Sample *other)
{
  return COMPARE(one->bytes, other->bytes);
}

static int
by_call(const Sample *one, const Sample *other)
{
  int order = by_shape(one, other);
  if (order == 0)
    order = by_collective(one, other);
  if (order == 0)
    order = strcmp(one->hosts, other->hosts);
  if (order == 0)
    order = strcmp(one->set, other->set);
  if (order == 0)
    order = COMPARE(one->is_mean, other->is_mean);
  return order != 0 ? order : by_size(one, other);
}

static int
compare_in_order(gconstpointer one, gconstpointer other, gpointer order)
{
  return (*(SampleOrder *) order)(&((const Comparison *) one)->replica->sample,
                                  &((const Comparison *) other)->replica->sample);
}

static void
for_each_group(const GArray *comparisons, SampleOrder order,
               void (*visit)(const Comparison *group, guint count, gpointer data), gpointer data)
{
  g_autofree Comparison *sorted =
      g_memdup2(comparisons->data, comparisons->len * sizeof(Comparison));

  g_qsort_with_data(sorted, (int) comparisons->len, sizeof *sorted, compare_in_order, &order);
  for (guint first = 0, end = 1; first < comparisons->len; first = end++) {
    while (end < comparisons->len && compare_in_order(&sorted[first], &sorted[end], &order) == 0)
      end++;
    visit(&sorted[first], end - first, data);
  }
}

/* ---- Figures ---- */

static void
summarise_group(const Comparison *group, guint count, gpointer summaries)
{
  g_autofree double *deviations = g_new(double, count);
  g_autofree double *errors = g_new(double, count);
  g_autofree double *misses = g_new(double, count);
  ErrorSummary summary = {.first = &group->replica->sample, .rows = count};

  for (guint i = 0; i < count; i++) {
    deviations[i] = comparison_deviation(&group[i]);
    errors[i] = fabs(deviations[i]);
    if (group[i].replica->sample.has_overlap)
      misses[summary.overlap_rows++] =
          fabs(group[i].simulated_overlap - group[i].replica->sample.overlap);
  }
  summary.median_overlap_miss = gsl_stats_median(misses, 1, summary.overlap_rows);
  summary.median_error = gsl_stats_median(errors, 1, count);
  summary.worst_error = gsl_stats_max(errors, 1, count);
  summary.bias = gsl_stats_median(deviations, 1, count);
  g_array_append_val(summaries, summary);
}

GArray *
accuracy_summarise(const GArray *comparisons, Grouping grouping)
{
  static const SampleOrder orders[] = {[GROUP_ALL] = all_alike,
                                       [GROUP_BY_SHAPE] = by_shape,
                                       [GROUP_BY_COLLECTIVE] = by_collective,
                                       [GROUP_BY_ALGORITHM] = by_algorithm,
                                       [GROUP_BY_SIZE] = by_size};
  GArray *summaries = g_array_new(FALSE, FALSE, sizeof(ErrorSummary));

  for_each_group(comparisons, orders[grouping], summarise_group, summaries);
  return summaries;
}

ErrorSummary
accuracy_overall(const GArray *comparisons)
{
  g_autoptr(GArray) summaries = accuracy_summarise(comparisons, GROUP_ALL);
  return g_array_index(summaries, ErrorSummary, 0);
}

static double
measured(const Comparison *comparison)
{
  return comparison->replica->sample.seconds;
}

/* Of algorithms that the simulation cannot tell apart, the pick is the one that did worst. */
static void
judge_pick(const Comparison *group, guint count, gpointer data)
{
  Picks *picks = data;
  const Comparison *pick = group;
  double best = INFINITY;
  gboolean contested = FALSE;

  for (const Comparison *each = group; each < group + count; each++) {
    if (each->simulated < pick->simulated ||
        (each->simulated == pick->simulated && measured(each) > measured(pick)))
      pick = each;
    best = MIN(best, measured(each));
    contested |= each->replica->sample.algorithm != group->replica->sample.algorithm;
  }
  const gboolean right = !contested || measured(pick) <= best * (1 + BEST_PICK_TOLERANCE);
  picks->groups++;
  picks->right += right;
  picks->contested += contested;
  picks->contested_right += contested && right;
}

Picks
accuracy_picks(const GArray *comparisons)
{
  Picks picks = {0};

  for_each_group(comparisons, by_call, judge_pick, &picks);
  return picks;
}
