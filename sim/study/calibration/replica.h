/* The simulated counterpart of one measurement. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/nbc_schedules/catalogue.h"
#include "sim/study/calibration/samples.h"

typedef struct {
  Sample sample;                /* with our names for the collective and the algorithm */
  const char *platform;         /* interned */
  const PlatformSource *source; /* NULL if the network model needs none and there is none */
  const Scenario *scenario;     /* NULL for an OSU test */
  AlgorithmChoice choice;
  guint64 memory; /* an estimate, in bytes */
  double effort;  /* an estimate of its Prediction's */
  char *obstacle; /* why it cannot be simulated, or NULL */
} Replica;

/* The platform that a sample's shape stands for, interned; NULL if it has neither shape nor ranks.
 */
const char *replica_platform_of(const Sample *sample);

/* Completes a replica whose sample and platform are set. */
gboolean replica_plan(Replica *replica, const Catalogue *catalogue, const char *network,
                      const Settings *settings, GError **error);

typedef struct {
  double seconds;
  double effort; /* about how many chunks it sent: a measure of the CPU time that it takes */
} Prediction;

gboolean replica_run(const Replica *replica, Platform *platform, const char *network,
                     const Settings *settings, Prediction *prediction, GError **error);
