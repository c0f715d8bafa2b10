/* The simulator near one point, as a linear function of the knobs' costs. A simulated time is a sum
 * of costs along the critical path, so this is exact until another path becomes the longest. */
#pragma once

#include "sim/study/calibration/knobs.h"

/* A row is a time or an overlap, relative to the measured one. */
typedef struct {
  const Knobs *knobs;
  guint rows;
  double *ratios;              /* by row: simulated over measured, at `costs` */
  double *weights;             /* by row; their mean is about 1 */
  double *slopes[KNOBS_LIMIT]; /* by row; NULL for a knob on which no row depends */
  double costs[KNOBS_LIMIT];
  double scatter; /* the typical logarithm of a ratio, beyond which a row counts as an outlier */
} Tangent;

void tangent_clear_slopes(Tangent *tangent);

/* What the fit minimises: a Cauchy loss on the logarithms of the ratios, and a pull towards the
 * knobs' starting costs. */
double tangent_loss(const Tangent *tangent, const double *ratios, const double *costs);
/* By how much an effect or a trial must lower the loss to be believed. */
double tangent_significance(const Tangent *tangent);

/* Finds the costs of least loss, with 0 for each optional effect that is not significant, and
 * returns that loss. */
double tangent_solve(const Tangent *tangent, double *costs);
/* The least loss with every effect on. It is much quicker to find. */
double tangent_least_loss(const Tangent *tangent);

typedef struct {
  double spread; /* the standard deviation of the cost's logarithm */
  int partner;   /* the knob that can best make up for a change in this one, or -1 */
} Certainty;

/* Fills in those of the knobs that have slopes and a cost. */
void tangent_certainties(const Tangent *tangent, Certainty *certainties);
