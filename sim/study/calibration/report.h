/* What `compare` gives for an array of Comparison: tables, a JSON object, a chart. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdio.h>

#include "sim/study/calibration/accuracy.h"

void report_print(const Study *study, const GArray *comparisons, FILE *stream);
/* The rows are its member "comparisons". */
JsonObject *report_to_json(const Study *study, const GArray *comparisons);
gboolean report_draw(const GArray *comparisons, const char *path, GError **error);
