/* --explore all and --replay. Both end in one ordinary run of the sweep, which they guide. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/study/sweep/sweep.h"

typedef struct Exploration Exploration;

/* Whether the options ask for either. */
gboolean exploration_is_asked(const Options *options);

/* Searches, or reads the file to replay. The sweep's run is then the counterexample, if there is
 * one, and otherwise the first execution. */
Exploration *exploration_new(const Sweep *sweep, int jobs, GError **error);
void exploration_free(Exploration *exploration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exploration, exploration_free)

/* FALSE if that run is not to be made: the search was interrupted, or could not end the first. */
gboolean exploration_has_run(const Exploration *exploration);
void exploration_add_to_results(const Exploration *exploration, JsonObject *results);
/* Prints the verdict and writes the file for --replay. Takes the exit status of the run, and
 * returns the command's. */
int exploration_conclude(const Exploration *exploration, int status, GError **error);
