/* Fitting settings to measured times. docs/calibration.md gives the method. */
#pragma once

#include "sim/study/calibration/tangent.h"

typedef enum {
  FITTED,
  FIT_NOT_NEEDED, /* an effect that stays off */
  FIT_NO_EFFECT,  /* no row depends on it */
  FIT_UNCERTAIN,  /* other values fit about as well */
} FitOutcome;

typedef struct {
  Knobs knobs;
  Settings settings;
  FitOutcome outcomes[KNOBS_LIMIT];
  Certainty certainties[KNOBS_LIMIT];
  guint rows; /* that it was fitted to */
  double median_error;
} Fit;

/* Starts from the study's settings, and shows its progress on standard error. */
gboolean fit_settings(Study *study, const Knobs *knobs, Fit *fit, GError **error);
