/* The races that a `simulate tune` command asks for, all found possible before any begins. */
#pragma once

#include "sim/study/sweep/sweep.h"
#include "sim/study/tuning/tuning.h"

typedef struct {
  const Sweep *sweep;
  Run run;
  const CollTopology *topology;
} GridPoint;

typedef struct {
  RaceKey key;
  GArray *points; /* of GridPoint, by size */
} Race;

typedef struct {
  GPtrArray *sweeps;
  /* Each task is an array of Race. Those whose rules bear on each other share one, and a race comes
   * after those that it depends on. The longest tasks are first. */
  GPtrArray *tasks;
  GPtrArray *options, *topologies; /* what those point to */
} RaceGrid;

/* The options are a sweep's, with a list of collectives for the scenario. They must outlast it. */
RaceGrid *grid_new(const Tuning *tuning, const Options *options, GError **error);
void grid_free(RaceGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RaceGrid, grid_free)
