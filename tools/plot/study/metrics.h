/* What a chart can show of a run. */
#pragma once

#include <json-glib/json-glib.h>

#include "tools/plot/chart/chart.h"

typedef struct {
  const char *name; /* a result field, with a dot before a member: "overlap.osu" */
  const char *label;
  ChartUnit unit;
  gboolean log;
  gboolean more_is_better;
} ChartMetric;

/* An unknown name is an ERROR_INPUT that gives the nearest. */
const ChartMetric *chart_metric_find(const char *name, GError **error);
/* NAN if the run has none. */
double chart_metric_value(const ChartMetric *metric, JsonObject *run);

/* NAN unless the node, which may be NULL, is a finite number. */
double number_in(JsonNode *node);
