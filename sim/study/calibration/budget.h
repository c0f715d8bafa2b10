/* How much work a fit may be, and the rows that it can afford. Efforts are counted, not timed, so
 * that the same data give the same fit on any machine. */
#pragma once

#include "sim/study/calibration/study.h"

/* No further round begins once this much effort is spent. */
#define BUDGET_FOR_ROUNDS 2.5e8

typedef struct {
  guint row;
  Prediction prediction; /* under the study's settings */
} ChosenRow;

/* A new array of ChosenRow: those that can be simulated, or if they are too much work the cheapest
 * of them. Notes say what is left out, and how long the fit will take if that is still long. */
GArray *budget_choose_rows(Study *study, GError **error);
