/* What a chart holds, for the files that lay it out and draw it. */
#pragma once

#include "tools/plot/chart/kinds.h"

/* A ChartPoint, with indices in place of names. */
typedef struct {
  guint row, column, series;
  double x, y, low, high;
  const char *note;
} Mark;

typedef struct Chart Chart;
struct Chart {
  ChartKind kind;
  const char *title, *subtitle;
  ChartAxis x, y;
  GPtrArray *rows, *columns, *series; /* of names; "" stands for NULL */
  GArray *marks;
  GStringChunk *strings;
};

static inline const Mark *
chart_mark(const Chart *chart, guint index)
{
  return &g_array_index(chart->marks, Mark, index);
}

/* The distinct values, as doubles in rising order, of the marks' x or of their y. */
GArray *chart_x_values(const Chart *chart);
GArray *chart_y_values(const Chart *chart);
/* The index of one of those values. */
guint values_index(GArray *values, double value);

/* Of the rows and columns that have marks, each `row * columns + column`, in rising order. */
GArray *chart_panels(const Chart *chart);
