#include "tools/plot/chart/chart.h"
#include "sim/base/error.h"
#include "sim/base/sorting.h"
#include "tools/plot/chart/contents.h"

/* A map's cells have a least size, so their number sets the picture's. */
#define MAP_SIDE_LIMIT 64

static const char *
keep(Chart *chart, const char *text)
{
  return g_string_chunk_insert_const(chart->strings, text != NULL ? text : "");
}

Chart *
chart_new(ChartKind kind, const char *title, const char *subtitle, ChartAxis x, ChartAxis y)
{
  Chart *chart = g_new(Chart, 1);

  *chart = (Chart){
      .kind = kind,
      .x = x,
      .y = y,
      .rows = g_ptr_array_new(),
      .columns = g_ptr_array_new(),
      .series = g_ptr_array_new(),
      .marks = g_array_new(FALSE, FALSE, sizeof(Mark)),
      .strings = g_string_chunk_new(1024),
  };
  chart->title = keep(chart, title);
  chart->subtitle = keep(chart, subtitle);
  chart->x.label = keep(chart, x.label);
  chart->y.label = keep(chart, y.label);
  return chart;
}

void
chart_free(Chart *chart)
{
  g_ptr_array_unref(chart->rows);
  g_ptr_array_unref(chart->columns);
  g_ptr_array_unref(chart->series);
  g_array_unref(chart->marks);
  g_string_chunk_free(chart->strings);
  g_free(chart);
}

static guint
index_of_name(Chart *chart, GPtrArray *names, const char *name)
{
  const char *kept = keep(chart, name);
  guint index = names->len;

  if (!g_ptr_array_find(names, kept, &index))
    g_ptr_array_add(names, (gpointer) kept);
  return index;
}

void
chart_add(Chart *chart, const ChartPoint *point)
{
  const gboolean has_spread = point->low < point->high;
  const Mark mark = {
      .row = index_of_name(chart, chart->rows, point->row),
      .column = index_of_name(chart, chart->columns, point->column),
      .series = index_of_name(chart, chart->series, point->series),
      .x = point->x,
      .y = point->y,
      .low = has_spread ? point->low : point->y,
      .high = has_spread ? point->high : point->y,
      .note = keep(chart, point->note),
  };

  g_array_append_val(chart->marks, mark);
}

static GArray *
distinct_values(const Chart *chart, double (*value_of)(const Chart *, const Mark *))
{
  GArray *values = g_array_sized_new(FALSE, FALSE, sizeof(double), chart->marks->len);
  guint count = 0;

  for (guint i = 0; i < chart->marks->len; i++) {
    const double value = value_of(chart, chart_mark(chart, i));
    g_array_append_val(values, value);
  }
  g_array_sort(values, compare_doubles);

  double *sorted = &g_array_index(values, double, 0);
  for (guint i = 0; i < values->len; i++)
    if (count == 0 || sorted[i] != sorted[count - 1])
      sorted[count++] = sorted[i];
  return g_array_set_size(values, count);
}

static double
x_of(G_GNUC_UNUSED const Chart *chart, const Mark *mark)
{
  return mark->x;
}

static double
y_of(G_GNUC_UNUSED const Chart *chart, const Mark *mark)
{
  return mark->y;
}

static double
panel_of(const Chart *chart, const Mark *mark)
{
  return (double) mark->row * chart->columns->len + mark->column;
}

GArray *
chart_x_values(const Chart *chart)
{
  return distinct_values(chart, x_of);
}

GArray *
chart_y_values(const Chart *chart)
{
  return distinct_values(chart, y_of);
}

GArray *
chart_panels(const Chart *chart)
{
  return distinct_values(chart, panel_of);
}

guint
values_index(GArray *values, double value)
{
  guint index = 0;

  g_array_binary_search(values, &value, compare_doubles, &index);
  return index;
}

static gboolean
check_count(guint count, guint limit, const char *what, GError **error)
{
  return count <= limit ||
         error_input(error, "the chart would have %u %s, and has room for %u; vary fewer things",
                     count, what, limit);
}

gboolean
chart_check(const Chart *chart, GError **error)
{
  if (chart->marks->len == 0)
    return error_input(error, "there is nothing to chart");

  g_autoptr(GArray) panels = chart_panels(chart);
  g_autoptr(GArray) x = chart_x_values(chart);
  g_autoptr(GArray) y = chart_y_values(chart);
  return check_count(panels->len, CHART_PANEL_LIMIT, "panels", error) &&
         check_count(chart->series->len, CHART_SERIES_LIMIT, "series", error) &&
         (chart->kind != CHART_MAP ||
          check_count(MAX(x->len, y->len), MAP_SIDE_LIMIT, "cells along one side", error));
}
