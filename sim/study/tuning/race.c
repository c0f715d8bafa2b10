#include "sim/study/tuning/race.h"

#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/study/sweep/admission.h"
#include "sim/study/tuning/contenders.h"
#include "sim/study/tuning/library_file.h"
#include "sim/study/tuning/timer.h"

#include <math.h>

#define DEFAULT_RULES "(default)"
#define TUNED_RULES "(tuned)"
/* The leader keeps the lead against less than this, so that near ties make no more rules. */
#define NEAR_TIE 0.005
/* A crossover is found to this fraction of its size, and to a 32-bit word. */
#define PRECISION 64
#define WORD 4
/* A choice for sizes up to this holds down to 0. */
#define TINY 16

typedef struct {
  const Tuning *tuning;
  RaceKey key;
  const CollRules *default_rules, *tuned_rules;
  RaceTimer *timer;
  GArray *contenders;
  OpClass ops;
} Referee;

/* The points that one choice must serve: those of one size or, if the file cannot tell sizes apart,
 * all. */
typedef struct {
  const GridPoint *points;
  guint count;
} Heat;

/* ---- What would run ---- */

/* Rank 0's call. What it points to lasts as long as the sample. */
static SampleCall *
call_at(const Referee *referee, const GridPoint *point, CollArgs *args)
{
  CollArgs shape = run_call_shape(&point->run, referee->key.call.collective, point->topology);

  shape.blocking = referee->key.call.blocking;
  shape.predefined = referee->ops == OPS_USUAL;
  shape.commutative = referee->ops != OPS_ORDERED;
  SampleCall *sample = sample_call_new(&shape);
  sample_call_args(sample, 0, args);
  return sample;
}

/* Whether MPICH's device splits the call by host, so that the file chooses only for the parts. */
static gboolean
is_split(const Referee *referee, const CollArgs *args)
{
  return args->blocking &&
         g_str_equal(rules_choose(referee->default_rules, args, NULL)->name, "hierarchical");
}

/* Without a contender, the default. NULL if the contender cannot serve the call, or has no say. */
static const CollAlgorithm *
algorithm_at(const Referee *referee, const GridPoint *point, const Contender *contender)
{
  CollArgs args;
  G_GNUC_UNUSED g_autoptr(SampleCall) sample = call_at(referee, point, &args);
  const gboolean among_leaders = referee->key.hierarchy == HIERARCHY_NODE_ROOTS;
  const Hierarchy hierarchy = among_leaders ? HIERARCHY_NODE_ROOTS : hierarchy_of(&args);

  if (contender != NULL && is_split(referee, &args) != among_leaders)
    return NULL;
  if (among_leaders) {
    args.size = point->topology->hosts;
    args.topology = NULL;
  }
  if (contender == NULL)
    return rules_choose_at(referee->default_rules, &args, hierarchy);
  if (contender->rules != NULL)
    return rules_try(contender->rules, &args, hierarchy);
  args.blocking = false;
  return rules_try(referee->tuned_rules, &args, hierarchy);
}

static guint64
file_size_at(const Referee *referee, const GridPoint *point)
{
  CollArgs args;
  G_GNUC_UNUSED g_autoptr(SampleCall) sample = call_at(referee, point, &args);
  return fact_of(tuning_size(referee->tuning, referee->key.call), &args, HIERARCHY_FLAT);
}

/* ---- One heat ---- */

static double
baseline(const Referee *referee, const GridPoint *point)
{
  return race_timer_time(referee->timer, point, algorithm_at(referee, point, NULL), TRUE);
}

/* The geometric mean of the contender's times over the baselines; infinite if it cannot serve, or
 * if it loses anywhere. libnbc's one choice for all sizes may. With `only_bound`, a lower bound. */
static double
score(const Referee *referee, Heat heat, const Contender *contender, gboolean only_bound)
{
  double logs = 0;

  for (const GridPoint *point = heat.points; point < heat.points + heat.count; point++) {
    const CollAlgorithm *algorithm = algorithm_at(referee, point, contender);
    if (algorithm == NULL)
      return INFINITY;
    const double time = only_bound ? race_timer_bound(referee->timer, point, algorithm)
                                   : race_timer_time(referee->timer, point, algorithm, FALSE);
    const double by_default = baseline(referee, point);
    if (time > by_default && referee->key.ranks > 0)
      return INFINITY;
    logs += by_default > 0 ? log(time / by_default) : 0;
  }
  return exp(logs / heat.count);
}

typedef struct {
  const Contender *leader; /* NULL for the default */
  double bar;              /* the score to beat */
} Lead;

/* The default itself can lose, if it is made of calls that have been tuned. */
static Lead
lead_new(const Referee *referee, Heat heat)
{
  const double by_default = score(referee, heat, NULL, FALSE);
  return (Lead){NULL,
                isinf(by_default) ? nextafter(1, 2) : by_default * (1 - referee->tuning->margin)};
}

static void
challenge(const Referee *referee, Heat heat, const Contender *contender, Lead *lead)
{
  if (contender == NULL || score(referee, heat, contender, TRUE) >= lead->bar)
    return;
  const double own = score(referee, heat, contender, FALSE);
  if (own < lead->bar)
    *lead = (Lead){contender, own * (1 - NEAR_TIE)};
}

static const Contender *
winner_of(const Referee *referee, Heat heat, const Contender *previous)
{
  Lead lead = lead_new(referee, heat);

  challenge(referee, heat, previous, &lead);
  for (guint i = 0; i < referee->contenders->len; i++) {
    const Contender *contender = &g_array_index(referee->contenders, Contender, i);
    if (contender_suits(contender, heat.points[heat.count - 1].run.workload.bytes))
      challenge(referee, heat, contender, &lead);
  }
  return lead.leader;
}

/* ---- Ladders ---- */

typedef struct {
  Heat heat;
  const Contender *winner;
} Result;

static void
add_rung(GArray *ladder, guint64 from, const Contender *winner)
{
  const Rung rung = {from, winner != NULL ? winner->pick : (Pick){0}};

  if (ladder->len > 0 && g_array_index(ladder, Rung, ladder->len - 1).from >= from)
    g_array_set_size(ladder, ladder->len - 1);
  if (ladder->len == 0 ||
      !pick_equal(&g_array_index(ladder, Rung, ladder->len - 1).pick, &rung.pick))
    g_array_append_val(ladder, rung);
}

/* Adds the rungs above `low`, up to `high`. Between two winners, the default may have a stretch. */
static void
bisect(const Referee *referee, Result low, Result high, GArray *ladder)
{
  const guint64 from = low.heat.points->run.workload.bytes,
                to = high.heat.points->run.workload.bytes;
  const guint64 middle = (from + (to - from) / 2) / WORD * WORD;

  if (low.winner == high.winner)
    return;
  if (middle <= from || to - from <= from / PRECISION) {
    add_rung(ladder, file_size_at(referee, high.heat.points), high.winner);
    return;
  }
  g_autofree GridPoint *points = g_memdup2(high.heat.points, high.heat.count * sizeof *points);
  for (guint i = 0; i < high.heat.count; i++)
    points[i].run.workload.bytes = middle;
  const Heat heat = {points, high.heat.count};
  Lead lead = lead_new(referee, heat);
  challenge(referee, heat, low.winner, &lead);
  challenge(referee, heat, high.winner, &lead);
  bisect(referee, low, (Result){heat, lead.leader}, ladder);
  bisect(referee, (Result){heat, lead.leader}, high, ladder);
}

/* A call that is split among several hosts is the leaders' race to report. */
static void
add_points(const Referee *referee, Result result, GArray *points)
{
  for (guint i = 0; i < result.heat.count; i++) {
    const GridPoint *point = &result.heat.points[i];
    CollArgs args;
    G_GNUC_UNUSED g_autoptr(SampleCall) sample = call_at(referee, point, &args);
    if ((is_split(referee, &args) && point->topology->hosts > 1) !=
        (referee->key.hierarchy == HIERARCHY_NODE_ROOTS))
      continue;
    const TunedPoint tuned = {
        point->run.ranks,
        point->run.placement.ranks_per_node,
        point->run.workload.bytes,
        baseline(referee, point),
        race_timer_time(referee->timer, point, algorithm_at(referee, point, result.winner), FALSE),
        result.winner != NULL ? result.winner->pick : (Pick){0}};
    g_array_append_val(points, tuned);
  }
}

static Heat
heat_from(const Referee *referee, const GArray *points, guint first)
{
  const gboolean has_sizes = tuning_size(referee->tuning, referee->key.call) != FACT_NONE;
  Heat heat = {&g_array_index(points, GridPoint, first), 1};

  while (
      first + heat.count < points->len &&
      (!has_sizes || heat.points[heat.count].run.workload.bytes == heat.points->run.workload.bytes))
    heat.count++;
  return heat;
}

/* A choice holds to a factor of two beyond the sizes that were raced, and then the default does. */
static void
climb(const Referee *referee, const GArray *points, RaceResult *into)
{
  const gboolean has_sizes = tuning_size(referee->tuning, referee->key.call) != FACT_NONE;
  GArray *ladder = into->ladders[referee->ops];
  Result previous = {0};

  add_rung(ladder, 0, NULL);
  for (guint first = 0; first < points->len; first += previous.heat.count) {
    const Heat heat = heat_from(referee, points, first);
    const Result result = {heat, winner_of(referee, heat, previous.winner)};
    if (first > 0)
      bisect(referee, previous, result, ladder);
    else if (!has_sizes || heat.points->run.workload.bytes <= TINY)
      add_rung(ladder, 0, result.winner);
    else
      add_rung(ladder, file_size_at(referee, heat.points) / 2, result.winner);
    if (referee->ops == OPS_USUAL)
      add_points(referee, result, into->points);
    previous = result;
  }
  if (has_sizes)
    add_rung(ladder, 2 * file_size_at(referee, previous.heat.points) + 1, NULL);
}

/* ---- A task ---- */

static const CollRules *
define_rules(const char *name, const Tuning *tuning, const GPtrArray *results)
{
  CollRules *rules = library_file_rules(tuning, results);
  selection_define(name, rules);
  return rules;
}

static gboolean
run_race(Referee *referee, const Race *race, char *const *names, const LoadedPlatform *loaded,
         GPtrArray *results, GError **error)
{
  g_autoptr(GArray) contenders = contenders_new(referee->tuning, race->key, names);
  g_autoptr(RaceTimer) timer =
      race_timer_new(referee->tuning, race->key, loaded, DEFAULT_RULES, TUNED_RULES);
  RaceResult *result = race_result_new(race->key);

  referee->key = race->key;
  referee->tuned_rules = define_rules(TUNED_RULES, referee->tuning, results);
  referee->timer = timer;
  referee->contenders = contenders;
  for (referee->ops = 0; referee->ops < OPS_COUNT; referee->ops++)
    if (tuning_tells_apart(referee->tuning, race->key.call, referee->ops))
      climb(referee, race->points, result);
  g_ptr_array_add(results, result);
  return race_timer_check(timer, error);
}

static gboolean
loses_anywhere(const RaceResult *result)
{
  for (guint i = 0; result->key.ranks > 0 && i < result->points->len; i++)
    if (g_array_index(result->points, TunedPoint, i).tuned >
        g_array_index(result->points, TunedPoint, i).by_default)
      return TRUE;
  return FALSE;
}

/* If tuning one call has slowed a later one that is made of it, and no other algorithm makes up for
 * that, the races begin again with one more of the first left at its default. */
GPtrArray *
races_run(const Tuning *tuning, const GArray *races, char *const *names,
          const LoadedPlatform *loaded, GError **error)
{
  g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify) race_result_free);
  Referee referee = {tuning, .default_rules = define_rules(DEFAULT_RULES, tuning, results)};
  guint untuned = 0;

  while (results->len < races->len) {
    const guint next = results->len;
    if (!run_race(&referee, &g_array_index(races, Race, next),
                  next < untuned ? (char *[]){NULL} : names, loaded, results, error))
      return NULL;
    if (untuned < next && loses_anywhere(results->pdata[next]))
      g_ptr_array_set_size(results, (int) untuned++);
  }
  return g_steal_pointer(&results);
}
