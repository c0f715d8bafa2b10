/* An axis with its range and its ticks. */
#pragma once

#include "tools/plot/chart/chart.h"

typedef struct {
  double at;
  char *label;
} Tick;

typedef struct {
  gboolean log;
  double low, high;
  double zero_at; /* where a log axis shows the value 0; or 0, if it has none to show */
  GArray *ticks;
} Scale;

/* For measured values between `low` and `high`, with at most about `most` ticks, at round ones. */
Scale scale_for_range(ChartAxis axis, double low, double high, int most);
/* For the rising values of a sweep, with ticks at those whose labels fit into `length`. */
Scale scale_for_steps(ChartAxis axis, GArray *values, double length);
/* With the NULL-ended labels at 0, 1, 2 and so on. */
Scale scale_for_labels(char *const *labels);
void scale_clear(gpointer scale);

double scale_label_width(const Scale *scale);
