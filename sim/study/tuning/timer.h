/* The simulated times of one race, each found once. */
#pragma once

#include "sim/study/run/execute.h"
#include "sim/study/tuning/grid.h"

typedef struct RaceTimer RaceTimer;

/* The rules are the library's defaults, and those of what has been tuned so far. */
RaceTimer *race_timer_new(const Tuning *tuning, RaceKey key, const LoadedPlatform *loaded,
                          const char *default_rules, const char *tuned_rules);
void race_timer_free(RaceTimer *timer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RaceTimer, race_timer_free)

/* In seconds, with that algorithm where the race's key says. The phases of a composite follow the
 * tuned rules, or for a baseline the defaults. After a run has failed, every time is infinite. */
double race_timer_time(RaceTimer *timer, const GridPoint *point, const CollAlgorithm *algorithm,
                       gboolean is_baseline);
/* Without simulating: the time of the nearest size that is not larger, or 0. */
double race_timer_bound(RaceTimer *timer, const GridPoint *point, const CollAlgorithm *algorithm);

/* Whether every run has succeeded. */
gboolean race_timer_check(const RaceTimer *timer, GError **error);
