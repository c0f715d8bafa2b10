/* Racing a library's algorithms over the sizes, and finding where the lead changes. */
#pragma once

#include "sim/study/run/execute.h"
#include "sim/study/tuning/grid.h"

/* Runs one task of a grid in this process. `names` are the only algorithms to race, or NULL.
 * Returns a RaceResult for each race. */
GPtrArray *races_run(const Tuning *tuning, const GArray *races, char *const *names,
                     const LoadedPlatform *loaded, GError **error);
