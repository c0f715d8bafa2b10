/* What tells one sweep from another, for repeating its runs and for joining its parts. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/study/sweep/sweep.h"

/* Results with no runs yet. Make them before the runs, while the input files are as they were read.
 * Fails if one of those is also an output. */
JsonObject *provenance_begin(const Sweep *sweep, GError **error);

/* The same for every part of one sweep. */
char *sweep_id(const Sweep *sweep);
