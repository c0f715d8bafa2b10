/* What `compare` gives for an array of Comparison: a JSON object and a chart. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/study/calibration/accuracy.h"

typedef struct {
  Grouping grouping;
  const char *title, *member;
} Breakdown;

#define REPORT_BREAKDOWNS 4
extern const Breakdown report_breakdowns[REPORT_BREAKDOWNS];

/* The rows are its member "comparisons". */
JsonObject *report_to_json(const Study *study, const GArray *comparisons);
gboolean report_draw(const GArray *comparisons, const char *path, GError **error);
