/* Fitting settings to measured times. docs/calibration.md gives the method. */
#pragma once

#include "sim/study/calibration/tangent.h"

typedef enum {
  FITTED,
  FIT_BRACKETED,  /* a threshold or a ratio: better than the other values that were tried */
  FIT_NOT_NEEDED, /* an effect that stays off */
  FIT_NO_EFFECT,  /* no row depends on it */
  FIT_UNCERTAIN,  /* other values fit about as well */
} FitOutcome;

typedef struct {
  Knobs knobs;
  Settings start, settings;
  FitOutcome outcomes[KNOBS_LIMIT];
  Certainty certainties[KNOBS_LIMIT];
  guint rows; /* that it was fitted to */
  double median_error;
  gboolean has_overlap;
  double median_overlap_miss; /* in points */
} Fit;

/* Starts from the study's settings and leaves the fitted ones there. It shows its progress on
 * standard error. */
gboolean fit_settings(Study *study, const Knobs *knobs, Fit *fit, GError **error);
