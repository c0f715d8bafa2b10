/* The rows that a fit can afford. Efforts are estimated, not timed, so that the same data give the
 * same fit on any machine. */
#pragma once

#include "sim/study/calibration/study.h"

/* For simulating the chosen rows once: in the search, and in the last round. */
#define BUDGET_OF_SEARCH 5e5
#define BUDGET_OF_LAST_ROUND 2e6

typedef struct {
  guint row;
  double weight;         /* how many rows it stands for, over the mean of that */
  Prediction prediction; /* under the study's settings */
} ChosenRow;

/* A new array of ChosenRow: those that can be simulated or, if they are too much work, all the
 * quick ones and a sample of the slower. A note says how long the fit will take if that is long. */
GArray *budget_choose_rows(Study *study, double budget, GError **error);
