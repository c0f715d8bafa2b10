/* Users' collective algorithms: `--algorithm mine.c`. */
#pragma once

#include "sim/nbc_schedules/catalogue.h"

/* Compiles and loads the file, for the rest of the process, and adds its algorithms to the
 * catalogue. Returns them, ended by a row without a name. All failures are ERROR_INPUT. The
 * executable must export the symbols sched_*. */
const CollAlgorithm *user_algorithm_load(Catalogue *catalogue, const char *path, GError **error);
