/* Where the parts of a chart are. Positions count from the top left corner. */
#pragma once

#include "tools/plot/chart/contents.h"
#include "tools/plot/chart/scale.h"
#include "tools/plot/chart/text.h"

#define PAGE_MARGIN 14.0
#define LINE_WIDTH 1.5
#define TITLE_SIZE 15.0
#define TITLE_HEIGHT 21.0
#define SAMPLE_WIDTH 34.0 /* of a series' line or colour in the legend, with the gap after it */

typedef struct {
  guint row, column; /* the chart's */
  double left, top;
  gboolean is_leftmost;
  GStrv heading;
  GArray *marks; /* by series, and then by x */
  Scale x, y;
} Panel;

typedef struct {
  const Chart *chart;
  double width, height;
  GStrv title, subtitle;
  GArray *panels;
  double panel_width, panel_height;
  double left, right, top, bottom; /* of all the panels together */
  GArray *x_values, *y_values;
  GStrv series_names;   /* short enough to show */
  gboolean cells_named; /* a map's cells have room for names; else they have numbers */
  guint legend_rows;    /* 0 if there is no legend */
  double legend_left, legend_top, legend_column_width;
} Page;

static inline Panel *
page_panel(const Page *page, guint index)
{
  return &g_array_index(page->panels, Panel, index);
}
