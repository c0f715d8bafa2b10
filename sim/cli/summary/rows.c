#include "sim/cli/summary/rows.h"

#include <math.h>
#include <stdlib.h>

#include "sim/base/sorting.h"
#include "sim/study/results/json_text.h"
#include "sim/study/run/record.h"
#include "sim/study/sweep/parameters.h"
#include "sim/study/sweep/run_schedule.h"

/* ---- Figures ---- */

Spread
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
  return (Spread){median_of_sorted(values, count), values[0], values[count - 1]};
}

/* ---- Rows ---- */

const char *
row_chosen_algorithm(const Row *row)
{
  const char *ran = member_string(row->first->record, "algorithm");
  return ran != NULL && row->run->algorithm != NULL && !g_str_equal(ran, row->run->algorithm->label)
             ? ran
             : NULL;
}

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

static void
gather_rows(Summary *summary)
{
  const GArray *finished = summary->campaign->finished;
  const guint varying = summary->varying->len;
  /* Blank lines set apart each contest of algorithms, or else each value of the first column. */
  const guint in_block = summary->algorithms_compete ? varying - 1 : varying > 1;
  Row *row = NULL;

  for (guint i = 0; i < finished->len; i++) {
    const FinishedRun *next = &g_array_index(finished, FinishedRun, i);
    const Run *run = sweep_run(summary->campaign->sweep, next->index);
    const guint shared = row != NULL ? shared_parameters(summary, row->run, run) : 0;
    if (row == NULL || shared < varying) {
      const Row added = {
          .run = run, .first = next, .twin = NO_TWIN, .follows_gap = i > 0 && shared < in_block};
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

  if (!summary->algorithms_compete || !summary->is_complete)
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

/* `auto` keeps its own row, which says what it chose. */
static gboolean
are_twins(const Summary *summary, const Row *one, const Row *other)
{
  return one->twin == NO_TWIN && one->failed == NULL && other->failed == NULL &&
         contest_time(one) == contest_time(other) && row_chosen_algorithm(one) == NULL &&
         row_chosen_algorithm(other) == NULL &&
         runs_share_schedules(summary->campaign->sweep, one->run, other->run);
}

static void
find_twins(const Summary *summary)
{
  for (guint i = 0, first = 0; i < summary->rows->len; i++) {
    Row *row = row_at(summary, i);
    first = row->follows_gap ? i : first;
    for (guint earlier = first; earlier < i && row->twin == NO_TWIN; earlier++)
      if (are_twins(summary, row_at(summary, earlier), row))
        row->twin = (int) earlier;
  }
}

Summary
summary_of(const Campaign *campaign)
{
  const GArray *parameters = campaign->sweep->parameters;
  Summary summary = {
      .campaign = campaign,
      .varying = g_ptr_array_new(),
      .is_complete = campaign->finished->len == campaign->sweep->runs->len,
      .rows = g_array_new(FALSE, FALSE, sizeof(Row)),
      .metrics = json_object_get_members(campaign->metric_units),
  };

  for (guint i = 0; i < parameters->len; i++) {
    Parameter *parameter = &g_array_index(parameters, Parameter, i);
    if (parameter->kind == PARAMETER_SEED)
      summary.seeds_vary = parameter->varies;
    else if (parameter->varies)
      g_ptr_array_add(summary.varying, parameter);
    if (parameter->kind == PARAMETER_ALGORITHM)
      summary.algorithms_compete = parameter->varies;
  }
  gather_rows(&summary);
  summary.has_winners = mark_fastest(&summary);
  if (summary.has_winners && !summary.seeds_vary)
    find_twins(&summary);
  return summary;
}

void
summary_clear(Summary *summary)
{
  g_ptr_array_unref(summary->varying);
  g_array_unref(summary->rows);
  g_list_free(summary->metrics);
}
