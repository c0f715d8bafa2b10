/* The chart of a study: its kind, axes, series and panels follow from what the runs varied. */
#pragma once

#include <json-glib/json-glib.h>

#include "tools/plot/chart/chart.h"

/* `runs` are those of a result file. The metric and the baseline may be NULL. */
Chart *study_chart(JsonArray *runs, const char *metric, const char *baseline, GError **error);
