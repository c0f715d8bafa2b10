#include "sim/study/calibration/budget.h"

#include "sim/base/sorting.h"
#include "sim/study/messages.h"

/* For simulating all the chosen rows once. */
#define BUDGET_PER_PASS 4e6
#define FEWEST_ROWS 8 /* are kept, whatever they cost */
/* Estimates can be too high, so rows are tried until theirs add up to this many budgets. */
#define TRIAL_BUDGETS 4
/* What the shortest fit makes: two rounds and the verdict. */
#define FEWEST_PASSES 50

static int
compare_estimates(gconstpointer one, gconstpointer other, gpointer study)
{
  return compare_doubles(&study_replica(study, *(const guint *) one)->effort,
                         &study_replica(study, *(const guint *) other)->effort);
}

static int
compare_efforts(gconstpointer one, gconstpointer other)
{
  const ChosenRow *first = one, *second = other;
  const int order = compare_doubles(&first->prediction.effort, &second->prediction.effort);

  return order != 0 ? order : COMPARE(first->row, second->row);
}

/* Moves from the front of `untried`, which is sorted, at least `fewest` rows and any more that the
 * allowance covers. */
static GArray *
take_cheapest(const Study *study, GArray *untried, guint fewest, double *allowance)
{
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint));

  while (rows->len < untried->len) {
    const guint row = g_array_index(untried, guint, rows->len);
    if (rows->len >= fewest && study_replica(study, row)->effort > *allowance)
      break;
    *allowance -= study_replica(study, row)->effort;
    g_array_append_val(rows, row);
  }
  g_array_remove_range(untried, 0, rows->len);
  return rows;
}

static gboolean
try_rows(Study *study, const GArray *rows, GArray *tried, GError **error)
{
  g_autofree Prediction *predictions = study_predict(study, rows, &study->settings, 1, error);

  for (guint i = 0; predictions != NULL && i < rows->len; i++) {
    const ChosenRow each = {g_array_index(rows, guint, i), predictions[i]};
    if (study_replica(study, each.row)->obstacle == NULL)
      g_array_append_val(tried, each);
  }
  return predictions != NULL;
}

/* The first `needed` rows will be kept, so no budget bounds what they cost. */
static void
warn_if_over_budget(const Study *study, const GArray *rows, guint needed)
{
  g_autoptr(GArray) kept = g_array_set_size(g_array_copy((GArray *) rows), MIN(needed, rows->len));
  const double effort = study_effort(study, kept);

  if (effort > BUDGET_PER_PASS)
    study_note_duration("the fit", FEWEST_PASSES * effort);
}

/* Simulates only the rows that have a chance to be chosen, and more if too many of those fail. */
static gboolean
try_cheapest(Study *study, GArray *untried, GArray *tried, GError **error)
{
  double allowance = TRIAL_BUDGETS * BUDGET_PER_PASS;

  g_array_sort_with_data(untried, compare_estimates, study);
  while (untried->len > 0 && tried->len < FEWEST_ROWS) {
    g_autoptr(GArray) rows = take_cheapest(study, untried, FEWEST_ROWS - tried->len, &allowance);
    warn_if_over_budget(study, rows, FEWEST_ROWS - tried->len);
    if (!try_rows(study, rows, tried, error))
      return FALSE;
  }
  return TRUE;
}

static guint
count_affordable(const GArray *sorted)
{
  double effort = 0;
  guint count = 0;

  for (; count < sorted->len; count++) {
    effort += g_array_index(sorted, ChosenRow, count).prediction.effort;
    if (count >= FEWEST_ROWS && effort > BUDGET_PER_PASS)
      break;
  }
  return count;
}

GArray *
budget_choose_rows(Study *study, GError **error)
{
  g_autoptr(GArray) untried = study_possible_rows(study);
  g_autoptr(GArray) tried = g_array_new(FALSE, FALSE, sizeof(ChosenRow));

  if (!try_cheapest(study, untried, tried, error))
    return NULL;
  if (tried->len == 0) {
    study_refuse_all_rows(study, error);
    return NULL;
  }
  g_array_sort(tried, compare_efforts);
  study_note_obstacles(study);

  const guint kept = count_affordable(tried), left_out = untried->len + tried->len - kept;
  if (left_out > 0)
    say_note("the fit leaves out the %u %s longest to simulate", left_out,
             left_out == 1 ? "row that takes" : "rows that take");
  return g_array_set_size(g_steal_pointer(&tried), kept);
}
