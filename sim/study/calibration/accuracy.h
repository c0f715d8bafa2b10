/* How far simulated times are from measured ones. */
#pragma once

#include "sim/study/calibration/study.h"

/* A pick counts as right if it was measured within this share of the best. */
#define BEST_PICK_TOLERANCE 0.1

typedef struct {
  const Replica *replica;
  double simulated;
  double simulated_overlap; /* percent, if the sample has one */
} Comparison;

/* Simulates every row. Returns a Comparison for each that could be; if none could, an error. */
GArray *accuracy_compare(Study *study, GError **error);

/* (simulated - measured) / measured */
double comparison_deviation(const Comparison *comparison);

typedef struct {
  const Sample *first;
  guint rows;
  double median_error, worst_error; /* of the deviations' magnitudes */
  double bias;                      /* the median deviation */
  guint overlap_rows;
  double median_overlap_miss; /* in points, over those rows */
} ErrorSummary;

typedef enum {
  GROUP_ALL,
  GROUP_BY_SHAPE,
  GROUP_BY_COLLECTIVE,
  GROUP_BY_ALGORITHM, /* of one collective */
  GROUP_BY_SIZE,
} Grouping;

/* A new, sorted array with an ErrorSummary per group. */
GArray *accuracy_summarise(const GArray *comparisons, Grouping grouping);
ErrorSummary accuracy_overall(const GArray *comparisons);

/* Groups of one shape, collective and size, and those in which the algorithm that is fastest in the
 * simulation is a right pick. A contested group has more than one algorithm. */
typedef struct {
  guint groups, right;
  guint contested, contested_right;
} Picks;

Picks accuracy_picks(const GArray *comparisons);
