/* Doing one run, in the process that it has to itself. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/study/sweep/sweep.h"

/* A setup's platform, or why it did not load. Both are NULL if it has none. */
typedef struct {
  Platform *platform;
  GError *error;
} LoadedPlatform;

/* It lasts for the process, which can load no other. */
LoadedPlatform *execute_load(const Setup *setup);

/* Has every observer look at the options, before any run. */
gboolean execute_prepare(const Sweep *sweep, GError **error);

/* Prints the run's findings and returns its report: an object with
 *   "fields"       for record_new, always with a status;
 *   "units"        the MetricUnit of each field that is the scenario's own;
 *   "explanation"  text for after the table. */
JsonObject *execute_run(const Sweep *sweep, const Run *run, const LoadedPlatform *loaded);
