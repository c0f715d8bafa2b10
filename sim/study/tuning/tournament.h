/* Running a grid's tasks, or this shard's, in worker processes. */
#pragma once

#include "sim/study/run/journal.h"
#include "sim/study/tuning/grid.h"

/* Gives the tuning its id, and opens the journal of the --output file. */
Journal *tournament_open(Tuning *tuning, const RaceGrid *grid, const Options *options,
                         GError **error);

/* Adds the results to the tuning. `names` are the only algorithms to race, or NULL. Returns as
 * workers_run does; a run that fails is an error. */
int tournament_run(Tuning *tuning, const RaceGrid *grid, char *const *names, int jobs,
                   Journal *journal, GError **error);
