#include "sim/study/tuning/timer.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/selection/openmpi.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/study/results/json_text.h"
#include "sim/study/run/record.h"
#include "sim/study/tuning/library_file.h"

#include <math.h>

#define LEADERS_RULES "(leaders)"

struct RaceTimer {
  const Tuning *tuning;
  RaceKey key;
  const LoadedPlatform *loaded;
  const char *default_rules, *tuned_rules;
  GHashTable *curves; /* of GArray of Timing, by what is the same at every size */
  GError *failure;
};

typedef struct {
  guint64 bytes;
  double seconds;
} Timing;

RaceTimer *
race_timer_new(const Tuning *tuning, RaceKey key, const LoadedPlatform *loaded,
               const char *default_rules, const char *tuned_rules)
{
  RaceTimer *timer = g_new(RaceTimer, 1);
  *timer = (RaceTimer){tuning,
                       key,
                       loaded,
                       default_rules,
                       tuned_rules,
                       .curves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                       (GDestroyNotify) g_array_unref)};
  return timer;
}

void
race_timer_free(RaceTimer *timer)
{
  g_hash_table_unref(timer->curves);
  g_clear_error(&timer->failure);
  g_free(timer);
}

/* Many of a library's choices come to the same schedule. */
static GArray *
curve_of(RaceTimer *timer, const GridPoint *point, const CollAlgorithm *algorithm,
         gboolean is_baseline)
{
  const CollPreset *preset = algorithm->preset;
  const gboolean differs = is_baseline && openmpi_is_composite(algorithm);
  g_autofree char *key =
      g_strdup_printf("%p %" G_GUINTPTR_FORMAT " %d %zu %d %d %d", (void *) point->topology,
                      (guintptr) algorithm->build, preset->radix,
                      preset->segment > 0 ? preset->segment : preset->default_segment,
                      preset->in_turn, preset->blocking, differs);
  GArray *curve = g_hash_table_lookup(timer->curves, key);

  if (curve == NULL) {
    curve = g_array_new(FALSE, FALSE, sizeof(Timing));
    g_hash_table_insert(timer->curves, g_steal_pointer(&key), curve);
  }
  return curve;
}

static const Timing *
nearest_below(const GArray *curve, guint64 bytes)
{
  const Timing *nearest = NULL;

  for (guint i = 0; i < curve->len; i++) {
    const Timing *timing = &g_array_index(curve, Timing, i);
    if (timing->bytes <= bytes && (nearest == NULL || timing->bytes > nearest->bytes))
      nearest = timing;
  }
  return nearest;
}

static double
simulate(RaceTimer *timer, const GridPoint *point, const CollAlgorithm *algorithm,
         const char *rules)
{
  Setup setup = *point->run.setup;
  AlgorithmVariant variant = *point->run.algorithm;
  Run run = point->run;

  if (timer->key.hierarchy == HIERARCHY_NODE_ROOTS)
    selection_define(rules = LEADERS_RULES,
                     library_rules_for_leaders(timer->tuning, timer->key.call, algorithm));
  else
    variant.choice.named[timer->key.call.collective] = algorithm;
  g_strlcpy(setup.settings.coll_select, rules, sizeof setup.settings.coll_select);
  run.setup = &setup;
  run.algorithm = &variant;

  g_autoptr(JsonObject) report = execute_run(point->sweep, &run, timer->loaded);
  JsonObject *fields = member_object(report, "fields");
  if (record_status(fields) == 0)
    return member_number(fields, "time");
  g_set_error(&timer->failure, FENCEPOST_ERROR, record_status(fields), "%s of %s on %d ranks: %s",
              algorithm->name, call_name(timer->key.call), run.ranks,
              member_string(fields, "error") != NULL ? member_string(fields, "error") : "failed");
  return INFINITY;
}

double
race_timer_time(RaceTimer *timer, const GridPoint *point, const CollAlgorithm *algorithm,
                gboolean is_baseline)
{
  GArray *curve = curve_of(timer, point, algorithm, is_baseline);
  const Timing *known = nearest_below(curve, point->run.workload.bytes);

  if (timer->failure != NULL)
    return INFINITY;
  if (known != NULL && known->bytes == point->run.workload.bytes)
    return known->seconds;
  const Timing timing = {
      point->run.workload.bytes,
      simulate(timer, point, algorithm, is_baseline ? timer->default_rules : timer->tuned_rules)};
  g_array_append_val(curve, timing);
  return timing.seconds;
}

double
race_timer_bound(RaceTimer *timer, const GridPoint *point, const CollAlgorithm *algorithm)
{
  const Timing *known =
      nearest_below(curve_of(timer, point, algorithm, FALSE), point->run.workload.bytes);

  /* A composite changes its phases' algorithms with the size, and may get faster. */
  return known != NULL && !openmpi_is_composite(algorithm) ? known->seconds : 0;
}

gboolean
race_timer_check(const RaceTimer *timer, GError **error)
{
  if (timer->failure != NULL)
    g_propagate_error(error, g_error_copy(timer->failure));
  return timer->failure == NULL;
}
