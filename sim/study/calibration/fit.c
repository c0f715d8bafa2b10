/* Each round simulates the rows once per knob to learn their slopes, jumps to the best point of
 * that tangent, and then tries the knobs that have no slope at other values. */
#include "sim/study/calibration/fit.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "sim/study/calibration/budget.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/setup.h"

#define ROUNDS_LIMIT 10
/* No further round of the search begins once this much effort is spent. */
#define EFFORT_LIMIT 1e8
/* An overlap that is off by this many points counts like a time that is off by a factor of e. */
#define OVERLAP_SCALE 50
#define PROBE_STEP 0.1
#define HALVINGS 3
#define LEAST_SCATTER 0.002
#define WIDE_SCATTER 0.5
/* With fewer, a better minimum would be luck. */
#define FEWEST_ROWS_TO_REFIT 20
/* A fit whose every ratio is so near to 1 needs no further search. */
#define CLOSE_ENOUGH 0.02
/* A relative change of a time that is more than rounding. */
#define NOTICEABLE 1e-6
/* The spread of a cost's logarithm up to which it counts as determined. */
#define DETERMINED_SPREAD 0.35

typedef struct {
  Study *study;
  GArray *rows;
  Settings settings;
  Tangent tangent; /* at those settings: the rows' times, then the overlaps of those with one */
  gboolean mattered[KNOBS_LIMIT];
  gboolean has_rival[KNOBS_LIMIT]; /* another value that was tried fits about as well */
  double effort;
  int rounds;
} Search;

static void
search_clear(Search *search)
{
  g_clear_pointer(&search->rows, g_array_unref);
  g_clear_pointer(&search->tangent.ratios, g_free);
  g_clear_pointer(&search->tangent.weights, g_free);
  tangent_clear_slopes(&search->tangent);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* ---- Simulating ---- */

static const Sample *
sample_at(const Search *search, guint place)
{
  return &study_replica(search->study, g_array_index(search->rows, guint, place))->sample;
}

/* Settings under which a row fails are as bad as can be for it. */
static void
write_ratios(const Search *search, const Prediction *predictions, double *ratios)
{
  double *overlap = ratios + search->rows->len;

  for (guint i = 0; i < search->rows->len; i++) {
    const Sample *sample = sample_at(search, i);
    const gboolean failed = isnan(predictions[i].seconds);
    ratios[i] = failed ? 0 : predictions[i].seconds / sample->seconds;
    if (sample->has_overlap)
      *overlap++ = failed ? 0 : exp((predictions[i].overlap - sample->overlap) / OVERLAP_SCALE);
  }
}

/* A new array: the tangent's ratios under each of the settings. */
static double *
simulate(Search *search, const Settings *settings, guint count, GError **error)
{
  g_autofree Prediction *predictions =
      study_predict(search->study, search->rows, settings, count, error);
  if (predictions == NULL)
    return NULL;
  double *ratios = g_new0(double, ((gsize) count * search->tangent.rows) + 1);

  for (gsize n = 0; n < count; n++)
    write_ratios(search, predictions + n * search->rows->len, ratios + n * search->tangent.rows);
  search->effort += count * study_effort(search->study, search->rows);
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
  memcpy(search->tangent.ratios, ratios, search->tangent.rows * sizeof *ratios);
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
  for (guint row = 0; row < search->tangent.rows; row++)
    if (fabs(ratios[row] - search->tangent.ratios[row]) > NOTICEABLE * ratios[row])
      return TRUE;
  return FALSE;
}

static double
median_deviation(const Search *search, guint first, guint end, gboolean logarithmic)
{
  g_autofree double *deviations = g_new(double, end - first + 1);

  for (guint row = first; row < end; row++) {
    const double ratio = search->tangent.ratios[row];
    deviations[row - first] = fabs(logarithmic ? log(MAX(ratio, NOTICEABLE)) : ratio - 1);
  }
  return gsl_stats_median(deviations, 1, end - first);
}

static double
median_error(const Search *search)
{
  return median_deviation(search, 0, search->rows->len, FALSE);
}

/* ---- The rows ---- */

static gboolean
choose_rows(Search *search, double budget, GError **error)
{
  Tangent *tangent = &search->tangent;

  search->study->settings = search->settings;
  g_autoptr(GArray) chosen = budget_choose_rows(search->study, budget, error);
  if (chosen == NULL)
    return FALSE;

  g_autofree Prediction *predictions = g_new(Prediction, chosen->len);
  search_clear(search);
  search->rows = g_array_new(FALSE, FALSE, sizeof(guint));
  tangent->ratios = g_new(double, 2 * (gsize) chosen->len);
  tangent->weights = g_new(double, 2 * (gsize) chosen->len);
  tangent->rows = chosen->len;
  for (guint i = 0; i < chosen->len; i++) {
    const ChosenRow *each = &g_array_index(chosen, ChosenRow, i);
    g_array_append_val(search->rows, each->row);
    predictions[i] = each->prediction;
    tangent->weights[i] = each->weight;
    if (sample_at(search, i)->has_overlap)
      tangent->weights[tangent->rows++] = each->weight;
  }
  write_ratios(search, predictions, tangent->ratios);
  read_costs(search, &search->settings, tangent->costs);
  return TRUE;
}

static guint
rows_left_out(const Search *search)
{
  g_autoptr(GArray) possible = study_possible_rows(search->study);
  return possible->len - search->rows->len;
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
    if (knob->is_idle || !knob_has_cost(knob) || (knob->kind == KNOB_CAP && cost == 0))
      continue;
    probes[count] = search->settings;
    knob_set_cost(tangent->knobs, knob, &probes[count],
                  cost + PROBE_STEP * MAX(cost, knob->typical / 10));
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
    for (guint row = 0; row < tangent->rows; row++) {
      const double slope = (ratios[row] - tangent->ratios[row]) / step;
      /* A higher cost can reorder packets for a shorter time, but that is luck and not a trend. */
      tangent->slopes[i][row] = row < search->rows->len ? MAX(slope, 0) : slope;
    }
  }
  return all != NULL;
}

static int
count_effects(const Search *search, const Settings *settings)
{
  int count = 0;

  for (int i = 0; i < search->tangent.knobs->count; i++)
    count += knob_has_cost(&search->tangent.knobs->items[i]) &&
             knob_cost(&search->tangent.knobs->items[i], settings) > 0;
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
        knob_set_cost(tangent->knobs, &tangent->knobs->items[i], &next,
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

  moved.ratios = ratios;
  read_costs(search, settings, moved.costs);
  return tangent_least_loss(&moved);
}

/* Moves to the trial and follows the slopes from there, but comes back if the promise was false. */
static gboolean
keep_if_better(Search *search, const Settings *trial, const double *ratios, GError **error)
{
  const Settings before = search->settings;
  g_autofree double *ratios_before =
      g_memdup2(search->tangent.ratios, search->tangent.rows * sizeof(double));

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
  const gboolean is_unused = knob_is_unused(&knobs->items[index], &search->settings);
  const int count =
      is_unused ? 0 : knob_trials(knobs, &knobs->items[index], &search->settings, trials);

  if (is_unused)
    knob_reset(&knobs->items[index], &search->settings);
  if (!knob_has_cost(&knobs->items[index]) || count > 0)
    search->mattered[index] = search->has_rival[index] = FALSE;
  if (count == 0)
    return TRUE;
  g_autofree double *all = simulate(search, trials, count, error);
  if (all == NULL)
    return FALSE;

  const double present = promise_of(search, &search->settings, search->tangent.ratios);
  const double significance = tangent_significance(&search->tangent);
  double promises[KNOB_MAX_TRIALS], least = present - significance;
  int best = -1, aliases = knob_is_automatic(&knobs->items[index], &search->settings);
  for (int n = 0; n < count; n++) {
    double *ratios = all + (gsize) n * search->tangent.rows;
    const gboolean differs = differ_from_now(search, ratios);
    search->mattered[index] |= differs;
    promises[n] = differs ? promise_of(search, &trials[n], ratios) : present;
    if (!differs && aliases-- > 0)
      promises[n] = INFINITY;
    if (promises[n] < least) {
      least = promises[n];
      best = n;
    }
  }
  for (int n = 0; n < count; n++)
    search->has_rival[index] |=
        n != best && promises[n] < (best < 0 ? present : least) + significance;
  return best < 0 ||
         keep_if_better(search, &trials[best], all + (gsize) best * search->tangent.rows, error);
}

typedef enum {
  TRY_NOTHING, /* trials are misleading while the costs are still far off */
  TRY_ALL,
  TRY_NETWORK, /* its choices, which bear most on the large runs that the search left out */
} Trials;

static gboolean
is_network_choice(const Knob *knob)
{
  return knob->kind == KNOB_CHOICE && setting_shapes_platform(knob->setting);
}

static gboolean
run_round(Search *search, Trials trials, double *gain, GError **error)
{
  Tangent *tangent = &search->tangent;
  const Settings before = search->settings;
  g_autofree double *ratios_before = g_memdup2(tangent->ratios, tangent->rows * sizeof(double));

  tangent->scatter = MAX(median_deviation(search, 0, tangent->rows, TRUE), LEAST_SCATTER);
  if (!measure_slopes(search, error) || !follow_slopes(search, error))
    return FALSE;
  for (int i = 0; trials != TRY_NOTHING && i < tangent->knobs->count; i++)
    if ((trials == TRY_ALL || is_network_choice(&tangent->knobs->items[i])) &&
        !try_other_values(search, i, error))
      return FALSE;
  *gain = -gain_of(search, &before, ratios_before);
  return TRUE;
}

static gboolean
run_search(Search *search, GError **error)
{
  for (int round = 1; round <= ROUNDS_LIMIT; round++) {
    double gain;
    if (!run_round(search, round == 1 ? TRY_NOTHING : TRY_ALL, &gain, error))
      return FALSE;
    g_printerr("round %d: median error %.1f%%\n", ++search->rounds, 100 * median_error(search));
    if (round > 1 &&
        (gain < tangent_significance(&search->tangent) / 2 || search->effort > EFFORT_LIMIT))
      break;
  }
  return TRUE;
}

/* ---- Leaving a local minimum ---- */

/* A trial's promise rests on the present slopes, and on which rows now count as outliers. This
 * learns both anew, and comes back unless the fit is then better. */
static gboolean
refit_from(Search *search, const Settings *trial, const double *ratios, double *gain,
           GError **error)
{
  Tangent *tangent = &search->tangent;
  const Settings before = search->settings;
  const double scatter = tangent->scatter;
  g_autofree double *ratios_before = g_memdup2(tangent->ratios, tangent->rows * sizeof(double));

  move_to(search, trial, ratios);
  for (int round = 0; round < 2; round++) {
    tangent->scatter = round == 0 ? MAX(scatter, WIDE_SCATTER) : scatter;
    if (!measure_slopes(search, error) || !follow_slopes(search, error))
      return FALSE;
  }
  *gain = -gain_of(search, &before, ratios_before);
  if (*gain < tangent_significance(tangent))
    move_to(search, &before, ratios_before);
  return TRUE;
}

/* An effect may be off only because its threshold is wrong, which no trial of either shows. */
static gboolean
may_hide_an_effect(const Search *search, const Knob *knob)
{
  const Knobs *knobs = search->tangent.knobs;

  if (knob->kind != KNOB_STEP || !knob_is_unused(knob, &search->settings))
    return FALSE;
  for (int i = 0; i < knobs->count; i++)
    if (search->tangent.slopes[i] != NULL && knob_serves(knob, &knobs->items[i]))
      return TRUE;
  return FALSE;
}

static gboolean
refit_other_values(Search *search, const Knob *knob, gboolean *moved, GError **error)
{
  const gboolean is_choice = knob->kind == KNOB_CHOICE;
  Settings trials[KNOB_MAX_TRIALS];

  if (is_choice ? knob_is_unused(knob, &search->settings) : !may_hide_an_effect(search, knob))
    return TRUE;
  const int offered = knob_trials(search->tangent.knobs, knob, &search->settings, trials);
  const int count = is_choice ? offered : MIN(offered, 2);
  g_autofree double *all = simulate(search, trials, count, error);

  for (int n = 0; all != NULL && n < count; n++) {
    const double *ratios = all + (gsize) n * search->tangent.rows;
    double gain = 0;
    if ((!is_choice || differ_from_now(search, ratios)) &&
        !refit_from(search, &trials[n], ratios, &gain, error))
      return FALSE;
    *moved |= gain >= tangent_significance(&search->tangent);
  }
  return all != NULL;
}

static gboolean
fits_every_row(const Search *search)
{
  for (guint row = 0; row < search->tangent.rows; row++)
    if (fabs(search->tangent.ratios[row] - 1) > CLOSE_ENOUGH)
      return FALSE;
  return TRUE;
}

/* Only quick rows can afford it. */
static gboolean
search_further(Search *search, GError **error)
{
  const Knobs *knobs = search->tangent.knobs;
  gboolean moved = FALSE;

  if (study_effort(search->study, search->rows) > BUDGET_OF_SEARCH / 3 || fits_every_row(search) ||
      search->rows->len < FEWEST_ROWS_TO_REFIT)
    return TRUE;
  /* The last knobs choose protocols, which change most what the others should be. */
  for (int i = knobs->count - 1; i >= 0 && search->effort < EFFORT_LIMIT; i--)
    if (!refit_other_values(search, &knobs->items[i], &moved, error))
      return FALSE;
  return !moved || run_search(search, error);
}

/* ---- The last round ---- */

/* Leaves the slopes that the verdict needs. */
static gboolean
finish_search(Search *search, GError **error)
{
  const guint searched = search->rows->len;
  double gain;

  if (rows_left_out(search) > 0 && !choose_rows(search, BUDGET_OF_LAST_ROUND, error))
    return FALSE;
  study_note_obstacles(search->study);
  const guint left_out = rows_left_out(search);
  if (left_out > 0)
    say_note("the fit leaves out %u %s long to simulate", left_out,
             left_out == 1 ? "row that takes" : "rows that take");
  if (search->rows->len == searched)
    return measure_slopes(search, error);
  if (!run_round(search, TRY_NETWORK, &gain, error))
    return FALSE;
  g_printerr("last round, on %u rows: median error %.1f%%\n", search->rows->len,
             100 * median_error(search));
  return TRUE;
}

/* ---- The verdict ---- */

static FitOutcome
outcome_of(const Search *search, int index, const Certainty *certainty)
{
  const Tangent *tangent = &search->tangent;
  const Knob *knob = &tangent->knobs->items[index];

  if (knob->kind == KNOB_STEP)
    return search->mattered[index] ? FIT_BRACKETED : FIT_NO_EFFECT;
  if (knob->kind == KNOB_CHOICE && !search->mattered[index])
    return FIT_NO_EFFECT;
  if (knob->kind == KNOB_CHOICE && search->has_rival[index])
    return FIT_UNCERTAIN;
  if (knob->kind == KNOB_CHOICE)
    return knob->setting->type == SETTING_BYTES ? FIT_BRACKETED : FITTED;
  if (tangent->costs[index] == 0)
    return search->mattered[index] ? FIT_NOT_NEEDED : FIT_NO_EFFECT;
  if (!search->mattered[index] && tangent->costs[index] == knob->start)
    return FIT_NO_EFFECT;
  return certainty->spread <= DETERMINED_SPREAD ? FITTED : FIT_UNCERTAIN;
}

gboolean
fit_settings(Study *study, const Knobs *knobs, Fit *fit, GError **error)
{
  const Settings start = study->settings;
  g_auto(Search) search = {.study = study, .settings = start, .tangent = {.knobs = knobs}};

  if (!choose_rows(&search, BUDGET_OF_SEARCH, error))
    return FALSE;
  g_printerr("fitting to %u rows; median error %.1f%% at the start\n", search.rows->len,
             100 * median_error(&search));
  if (!run_search(&search, error) || !search_further(&search, error) ||
      !finish_search(&search, error))
    return FALSE;

  const guint times = search.rows->len, all = search.tangent.rows;
  study->settings = search.settings;
  *fit = (Fit){.knobs = *knobs,
               .start = start,
               .settings = search.settings,
               .rows = times,
               .median_error = median_error(&search),
               .has_overlap = all > times,
               .median_overlap_miss = OVERLAP_SCALE * median_deviation(&search, times, all, TRUE)};
  if (knobs->count > 0)
    tangent_certainties(&search.tangent, fit->certainties);
  for (int i = 0; i < knobs->count; i++)
    fit->outcomes[i] = outcome_of(&search, i, &fit->certainties[i]);
  return TRUE;
}
