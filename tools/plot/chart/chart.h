/* Charts, drawn by gnuplot. A chart is a bag of points; layout, ticks and colours follow from them.
 * Every string is copied, and is shown as the text that it is. */
#pragma once

#include "tools/plot/chart/kinds.h"

/* Panels and series are named by their points, and keep the order in which they first appear. */
typedef struct {
  const char *row, *column; /* the panel; either or both may be NULL */
  const char *series;       /* may be NULL if there is only one */
  double x, y;              /* finite */
  double low, high;         /* the spread of y, drawn if low < high */
  const char *note;         /* written in a map's cell; may be NULL */
} ChartPoint;

#define CHART_PANEL_LIMIT 96
#define CHART_SERIES_LIMIT 120

typedef struct Chart Chart;

/* The subtitle may be NULL. */
Chart *chart_new(ChartKind kind, const char *title, const char *subtitle, ChartAxis x, ChartAxis y);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

void chart_add(Chart *chart, const ChartPoint *point);

/* Finds, before the work starts, what would keep a chart from being written there. The path ends
 * in .svg, .png, .pdf, or .gp for the gnuplot script with its data. */
gboolean chart_check_path(const char *path, GError **error);

/* A chart with no points, or too large to read, is an ERROR_INPUT. */
gboolean chart_check(const Chart *chart, GError **error);

/* Checks the chart, and writes the whole file or nothing. */
gboolean chart_write(const Chart *chart, const char *path, GError **error);

/* A new string, as a tick shows the value: "32 KiB", "1.5 µs", "40%". */
char *chart_format(double value, ChartUnit unit);
