/* Each round simulates the rows once per knob to learn their slopes, jumps to the best point of
 * that tangent, and then tries the knobs that have no slope at other values. */
#include "sim/study/calibration/fit.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "sim/study/calibration/budget.h"

#define ROUNDS_LIMIT 10
#define PROBE_STEP 0.1
#define HALVINGS 3
#define LEAST_SCATTER 0.002
/* A relative change of a time that is more than rounding. */
#define NOTICEABLE 1e-6
/* The spread of a cost's logarithm up to which it counts as determined. */
#define DETERMINED_SPREAD 0.35

typedef struct {
  Study *study;
  GArray *rows;
  Settings settings;
  Tangent tangent; /* at those settings */
  gboolean mattered[KNOBS_LIMIT];
  double effort;
} Search;

static void
search_clear(Search *search)
{
  g_clear_pointer(&search->rows, g_array_unref);
  g_free(search->tangent.ratios);
  tangent_clear_slopes(&search->tangent);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* ---- Simulating ---- */

/* A new array: for each of the settings, each row's simulated over its measured time. */
static double *
simulate(Search *search, const Settings *settings, guint count, GError **error)
{
  const guint rows = search->rows->len;
  g_autofree Prediction *predictions =
      study_predict(search->study, search->rows, settings, count, error);
  double *ratios = predictions != NULL ? g_new(double, (gsize) count *rows + 1) : NULL;

  for (gsize i = 0; ratios != NULL && i < (gsize) count * rows; i++) {
    const Replica *replica =
        study_replica(search->study, g_array_index(search->rows, guint, i % rows));
    /* Settings under which a row fails are as bad as can be for it. */
    ratios[i] =
        isnan(predictions[i].seconds) ? 0 : predictions[i].seconds / replica->sample.seconds;
    search->effort += predictions[i].effort;
  }
  return ratios;
}

static void
read_costs(const Search *search, const Settings *settings, double *costs)
{
  for (int i = 0; i < search->tangent.knobs->count; i++)
    costs[i] = knob_cost(&search->tangent.knobs->items[i], settings);
}

static void
move_to(Search *search, const Settings *settings, const double *ratios)
{
  search->settings = *settings;
  read_costs(search, settings, search->tangent.costs);
  memcpy(search->tangent.ratios, ratios, search->rows->len * sizeof *ratios);
}

static double
gain_of(const Search *search, const Settings *settings, const double *ratios)
{
  const Tangent *tangent = &search->tangent;
  double costs[KNOBS_LIMIT];

  read_costs(search, settings, costs);
  return tangent_loss(tangent, tangent->ratios, tangent->costs) -
         tangent_loss(tangent, ratios, costs);
}

static gboolean
differ_from_now(const Search *search, const double *ratios)
{
  for (guint row = 0; row < search->rows->len; row++)
    if (fabs(ratios[row] - search->tangent.ratios[row]) > NOTICEABLE * ratios[row])
      return TRUE;
  return FALSE;
}

static double
median_deviation(const Search *search, gboolean logarithmic)
{
  g_autofree double *deviations = g_new(double, search->rows->len);

  for (guint row = 0; row < search->rows->len; row++) {
    const double ratio = search->tangent.ratios[row];
    deviations[row] = fabs(logarithmic ? log(MAX(ratio, NOTICEABLE)) : ratio - 1);
  }
  return gsl_stats_median(deviations, 1, search->rows->len);
}

/* ---- The rows ---- */

static gboolean
choose_rows(Search *search, GError **error)
{
  g_autoptr(GArray) chosen = budget_choose_rows(search->study, error);

  if (chosen == NULL)
    return FALSE;
  search->tangent.ratios = g_new(double, chosen->len);
  for (guint i = 0; i < chosen->len; i++) {
    const ChosenRow *each = &g_array_index(chosen, ChosenRow, i);
    search->effort += each->prediction.effort;
    search->tangent.ratios[search->tangent.rows++] =
        each->prediction.seconds / study_replica(search->study, each->row)->sample.seconds;
    g_array_append_val(search->rows, each->row);
  }
  return TRUE;
}

/* ---- A round ---- */

static gboolean
measure_slopes(Search *search, GError **error)
{
  Tangent *tangent = &search->tangent;
  Settings probes[KNOBS_LIMIT] = {0};
  int probed[KNOBS_LIMIT], count = 0;

  for (int i = 0; i < tangent->knobs->count; i++) {
    const Knob *knob = &tangent->knobs->items[i];
    const double cost = tangent->costs[i];
    if (knob->kind == KNOB_STEP || (knob->kind == KNOB_CAP && cost == 0))
      continue;
    probes[count] = search->settings;
    knob_set_cost(knob, &probes[count], cost + PROBE_STEP * MAX(cost, knob->typical / 10));
    probed[count++] = i;
  }
  g_autofree double *all = simulate(search, probes, count, error);

  tangent_clear_slopes(tangent);
  for (int n = 0; all != NULL && n < count; n++) {
    const int i = probed[n];
    const double *ratios = all + (gsize) n * tangent->rows;
    const double step = knob_cost(&tangent->knobs->items[i], &probes[n]) - tangent->costs[i];
    if (!differ_from_now(search, ratios))
      continue;
    search->mattered[i] = TRUE;
    tangent->slopes[i] = g_new(double, tangent->rows);
    /* A higher cost can reorder packets for the better, but that is luck and not a trend. */
    for (guint row = 0; row < tangent->rows; row++)
      tangent->slopes[i][row] = MAX(ratios[row] - tangent->ratios[row], 0) / step;
  }
  return all != NULL;
}

static int
count_effects(const Search *search, const Settings *settings)
{
  int count = 0;

  for (int i = 0; i < search->tangent.knobs->count; i++)
    count += knob_cost(&search->tangent.knobs->items[i], settings) > 0;
  return count;
}

/* Goes as far towards the tangent's best point as the simulator agrees with. */
static gboolean
follow_slopes(Search *search, GError **error)
{
  const Tangent *tangent = &search->tangent;
  double best[KNOBS_LIMIT];

  tangent_solve(tangent, best);
  for (int halvings = 0; halvings <= HALVINGS; halvings++) {
    Settings next = search->settings;
    for (int i = 0; i < tangent->knobs->count; i++)
      if (tangent->slopes[i] != NULL)
        knob_set_cost(&tangent->knobs->items[i], &next,
                      tangent->costs[i] + ldexp(best[i] - tangent->costs[i], -halvings));
    g_autofree double *ratios = simulate(search, &next, 1, error);
    if (ratios == NULL)
      return FALSE;
    const int effects_dropped =
        count_effects(search, &search->settings) - count_effects(search, &next);
    if (gain_of(search, &next, ratios) > -MAX(effects_dropped, 0) * tangent_significance(tangent)) {
      move_to(search, &next, ratios);
      break;
    }
  }
  return TRUE;
}

/* The costs have bent to make up for a wrong threshold, so a trial is judged by the loss that it
 * promises once they have been fitted again. */
static double
promise_of(const Search *search, const Settings *settings, double *ratios)
{
  Tangent moved = search->tangent;
  double costs[KNOBS_LIMIT];

  moved.ratios = ratios;
  read_costs(search, settings, moved.costs);
  return tangent_solve(&moved, costs);
}

/* Moves to the trial and follows the slopes from there, but comes back if the promise was false. */
static gboolean
keep_if_better(Search *search, const Settings *trial, const double *ratios, GError **error)
{
  const Settings before = search->settings;
  g_autofree double *ratios_before =
      g_memdup2(search->tangent.ratios, search->rows->len * sizeof(double));

  move_to(search, trial, ratios);
  if (!follow_slopes(search, error))
    return FALSE;
  if (gain_of(search, &before, ratios_before) >= 0)
    move_to(search, &before, ratios_before);
  return TRUE;
}

static gboolean
try_other_values(Search *search, int index, GError **error)
{
  const Knobs *knobs = search->tangent.knobs;
  Settings trials[KNOB_MAX_TRIALS];
  const int count = knob_trials(knobs, &knobs->items[index], &search->settings, trials);
  if (count == 0)
    return TRUE;

  g_autofree double *all = simulate(search, trials, count, error);
  double least = promise_of(search, &search->settings, search->tangent.ratios) -
                 tangent_significance(&search->tangent);
  int best = -1;

  search->mattered[index] = FALSE;
  for (int n = 0; all != NULL && n < count; n++) {
    double *ratios = all + (gsize) n * search->rows->len;
    if (!differ_from_now(search, ratios))
      continue;
    const double promise = promise_of(search, &trials[n], ratios);
    search->mattered[index] = TRUE;
    if (promise < least) {
      least = promise;
      best = n;
    }
  }
  if (best < 0)
    return all != NULL;
  return keep_if_better(search, &trials[best], all + (gsize) best * search->rows->len, error);
}

/* Trials are misleading while the costs are still far off, so the first round has none. */
static gboolean
run_round(Search *search, int round, gboolean *settled, GError **error)
{
  Tangent *tangent = &search->tangent;
  const Settings before = search->settings;
  g_autofree double *ratios_before = g_memdup2(tangent->ratios, tangent->rows * sizeof(double));

  tangent->scatter = MAX(median_deviation(search, TRUE), LEAST_SCATTER);
  if (!measure_slopes(search, error) || !follow_slopes(search, error))
    return FALSE;
  for (int i = 0; round > 1 && i < tangent->knobs->count; i++)
    if (!try_other_values(search, i, error))
      return FALSE;
  *settled =
      round > 1 && -gain_of(search, &before, ratios_before) < tangent_significance(tangent) / 2;
  g_printerr("round %d: median error %.1f%%\n", round, 100 * median_deviation(search, FALSE));
  return TRUE;
}

/* ---- The verdict ---- */

static FitOutcome
outcome_of(const Search *search, int index, const Certainty *certainty)
{
  const Tangent *tangent = &search->tangent;
  const Knob *knob = &tangent->knobs->items[index];

  if (knob->kind == KNOB_STEP)
    return search->mattered[index] ? FITTED : FIT_NO_EFFECT;
  if (tangent->costs[index] == 0)
    return search->mattered[index] ? FIT_NOT_NEEDED : FIT_NO_EFFECT;
  if (!search->mattered[index] && tangent->costs[index] == knob->start)
    return FIT_NO_EFFECT;
  return certainty->spread <= DETERMINED_SPREAD ? FITTED : FIT_UNCERTAIN;
}

gboolean
fit_settings(Study *study, const Knobs *knobs, Fit *fit, GError **error)
{
  g_auto(Search) search = {.study = study,
                           .rows = g_array_new(FALSE, FALSE, sizeof(guint)),
                           .settings = study->settings,
                           .tangent = {.knobs = knobs}};
  gboolean settled = FALSE;

  if (!choose_rows(&search, error))
    return FALSE;
  read_costs(&search, &search.settings, search.tangent.costs);
  g_printerr("fitting %d settings to %u rows; median error %.1f%% at the start\n", knobs->count,
             search.rows->len, 100 * median_deviation(&search, FALSE));
  for (int round = 1; round <= ROUNDS_LIMIT && !settled; round++) {
    if (!run_round(&search, round, &settled, error))
      return FALSE;
    settled |= round > 1 && search.effort > BUDGET_FOR_ROUNDS;
  }
  if (!measure_slopes(&search, error))
    return FALSE;

  *fit = (Fit){.knobs = *knobs,
               .settings = search.settings,
               .rows = search.rows->len,
               .median_error = median_deviation(&search, FALSE)};
  if (knobs->count > 0)
    tangent_certainties(&search.tangent, fit->certainties);
  for (int i = 0; i < knobs->count; i++)
    fit->outcomes[i] = outcome_of(&search, i, &fit->certainties[i]);
  return TRUE;
}
