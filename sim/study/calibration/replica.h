/* The simulated counterpart of one measurement. */
#pragma once

#include "sim/nbc_schedules/catalogue.h"
#include "sim/study/calibration/osu_tests.h"
#include "sim/study/calibration/sample.h"

typedef struct {
  Sample sample;                /* with our names for the collective and the algorithm */
  const char *platform;         /* interned */
  const PlatformSource *source; /* NULL if the network model needs none and there is none */
  gboolean has_own_platform;    /* the row names it, so its host file must fit */
  const char *placement;        /* a policy or a host file */
  gboolean shares_hosts;
  const Scenario *scenario; /* NULL for an OSU test */
  OsuRun osu;
  AlgorithmChoice choice;
  guint64 memory; /* an estimate, in bytes */
  double effort;  /* about how many chunks it sends: a measure of the CPU time that it takes */
  char *obstacle; /* why it cannot be simulated, or NULL */
} Replica;

/* Sets the replica's platform to the one that its sample's shape stands for; to NULL if that has
 * neither shape nor ranks. */
void replica_name_platform(Replica *replica);

/* Completes a replica whose sample and platform are set. */
gboolean replica_plan(Replica *replica, const Catalogue *catalogue, const char *network,
                      const Settings *settings, GError **error);

gboolean replica_is_one_sided(const Replica *replica);

/* The settings, with those that the row gives. */
Settings replica_settings(const Replica *replica, const Settings *settings);

typedef struct {
  double seconds;
  double overlap; /* percent, if the sample has one */
} Prediction;

/* The platform was loaded with the replica's settings. */
gboolean replica_run(const Replica *replica, Platform *platform, const char *network,
                     const Settings *settings, Prediction *prediction, GError **error);
