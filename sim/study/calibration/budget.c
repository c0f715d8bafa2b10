/* Leaving out only the slowest rows would fit a machine to its small runs. So a row that takes n
 * times its share of the budget is chosen once in n, and then counts n times. */
#include "sim/study/calibration/budget.h"

#include "sim/base/sorting.h"

#define FEWEST_ROWS 8 /* are kept, whatever they cost */
#define HEAVIEST_WEIGHT 5
/* What the shortest fit makes: two rounds and the verdict. */
#define FEWEST_PASSES 50

static double
effort_at(const Study *study, const GArray *rows, guint place)
{
  return study_replica(study, g_array_index(rows, guint, place))->effort;
}

/* Of the rows that a share gives. */
static double
expected_effort(const double *sorted, guint count, double share)
{
  double effort = 0;

  for (guint i = 0; i < count && sorted[i] <= HEAVIEST_WEIGHT * share; i++)
    effort += MIN(sorted[i], share);
  return effort;
}

/* The effort up to which every row is chosen. */
static double
share_of_budget(const Study *study, const GArray *rows, double budget)
{
  g_autofree double *sorted = g_new(double, rows->len);

  for (guint i = 0; i < rows->len; i++)
    sorted[i] = effort_at(study, rows, i);
  qsort(sorted, rows->len, sizeof *sorted, compare_doubles);

  guint low = MIN(FEWEST_ROWS, rows->len) - 1, high = rows->len - 1;
  while (low < high) {
    const guint middle = (low + high + 1) / 2;
    if (expected_effort(sorted, rows->len, sorted[middle]) <= budget)
      low = middle;
    else
      high = middle - 1;
  }
  return sorted[low];
}

/* Leaves in `rows` those that it chooses. */
static GArray *
sample_rows(const Study *study, GArray *rows, double budget)
{
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof(ChosenRow));
  const double share = share_of_budget(study, rows, budget);
  double due = 0.5, weights = 0;

  for (guint i = 0; i < rows->len; i++) {
    const double effort = effort_at(study, rows, i);
    const ChosenRow each = {.row = g_array_index(rows, guint, i),
                            .weight = effort > share ? effort / share : 1};
    if (each.weight > HEAVIEST_WEIGHT || (due += 1 / each.weight) < 1)
      continue;
    due--;
    weights += each.weight;
    g_array_index(rows, guint, chosen->len) = each.row;
    g_array_append_val(chosen, each);
  }
  g_array_set_size(rows, chosen->len);
  for (guint i = 0; i < chosen->len; i++)
    g_array_index(chosen, ChosenRow, i).weight *= chosen->len / weights;
  return chosen;
}

GArray *
budget_choose_rows(Study *study, double budget, GError **error)
{
  /* Some obstacles show only in a simulation, and other rows then take those rows' place. */
  for (gboolean is_first = TRUE;; is_first = FALSE) {
    g_autoptr(GArray) rows = study_possible_rows(study);
    if (rows->len == 0) {
      study_refuse_all_rows(study, error);
      return NULL;
    }
    g_autoptr(GArray) chosen = sample_rows(study, rows, budget);
    if (is_first && study_effort(study, rows) > 2 * BUDGET_OF_LAST_ROUND)
      study_note_duration("the fit", FEWEST_PASSES * study_effort(study, rows));
    g_autofree Prediction *predictions = study_predict(study, rows, &study->settings, 1, error);
    if (predictions == NULL)
      return NULL;

    gboolean all_ran = TRUE;
    for (guint i = 0; i < chosen->len; i++) {
      ChosenRow *each = &g_array_index(chosen, ChosenRow, i);
      each->prediction = predictions[i];
      all_ran &= study_replica(study, each->row)->obstacle == NULL;
    }
    if (all_ran)
      return g_steal_pointer(&chosen);
  }
}
