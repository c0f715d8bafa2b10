#include "tools/plot/chart/page.h"

#include <math.h>

#include "sim/base/sorting.h"
#include "tools/plot/chart/overlaps.h"

#define LEAST_WIDTH 520.0
#define NAME_WIDTH 300.0
#define PANEL_GAP 22.0
#define TICK_ROOM 26.0 /* below a panel, for its ticks' labels */
#define BAR_HEIGHT 22.0
#define BAR_LABEL_WIDTH 76.0
#define CELL_HEIGHT 38.0
#define CELL_WIDTH 58.0
#define MAP_WIDTH 900.0 /* beyond which maps do not stand side by side, nor name their cells */
#define GRID_COLUMN_LIMIT 5

static double
widest(char *const *texts)
{
  double width = 0;

  for (; *texts != NULL; texts++)
    width = MAX(width, text_width(*texts));
  return width;
}

/* ---- Panels ---- */

static void
panel_clear(gpointer data)
{
  Panel *panel = data;

  g_strfreev(panel->heading);
  g_array_unref(panel->marks);
  scale_clear(&panel->x);
  scale_clear(&panel->y);
}

static int
compare_marks(gconstpointer a, gconstpointer b)
{
  const Mark *left = a;
  const Mark *right = b;

  if (left->series != right->series)
    return left->series < right->series ? -1 : 1;
  return COMPARE(left->x, right->x);
}

static void
gather_panels(Page *page)
{
  const Chart *chart = page->chart;
  g_autoptr(GArray) keys = chart_panels(chart);

  page->panels = g_array_new(FALSE, FALSE, sizeof(Panel));
  g_array_set_clear_func(page->panels, panel_clear);
  for (guint i = 0; i < keys->len; i++) {
    const guint key = (guint) g_array_index(keys, double, i);
    const Panel panel = {.row = key / chart->columns->len,
                         .column = key % chart->columns->len,
                         .marks = g_array_new(FALSE, FALSE, sizeof(Mark))};
    for (guint m = 0; m < chart->marks->len; m++)
      if (chart_mark(chart, m)->row == panel.row && chart_mark(chart, m)->column == panel.column)
        g_array_append_vals(panel.marks, chart_mark(chart, m), 1);
    g_array_sort(panel.marks, compare_marks);
    g_array_append_val(page->panels, panel);
  }
}

/* Whether the chart's rows and columns are the page's. If not, panels follow each other as words
 * do in a paragraph. */
static gboolean
is_grid(const Page *page)
{
  const Chart *chart = page->chart;

  return chart->kind != CHART_MAP && chart->rows->len > 1 && chart->columns->len > 1 &&
         chart->columns->len <= GRID_COLUMN_LIMIT;
}

/* Sets the panels' size, and returns how many stand side by side. */
static guint
size_panels(Page *page)
{
  const Chart *chart = page->chart;
  const guint count = page->panels->len;
  guint across = is_grid(page) ? chart->columns->len
                 : count == 4  ? 2
                               : MIN(count, count > 9 ? 4 : 3);

  page->panel_width = across == 1 ? 520 : across == 2 ? 350 : 270;
  page->panel_height = across == 1 ? 320 : 260;
  if (chart->kind == CHART_PARITY) {
    page->panel_width = page->panel_height = across == 1 ? 420 : 290;
  } else if (chart->kind == CHART_BARS) {
    page->panel_height = chart->series->len * BAR_HEIGHT;
  } else if (chart->kind == CHART_MAP) {
    const double named_width = MAX(widest(page->series_names) + 12, CELL_WIDTH);
    page->cells_named = named_width * page->x_values->len <= MAP_WIDTH;
    page->panel_width = (page->cells_named ? named_width : CELL_WIDTH) * page->x_values->len;
    page->panel_width = MAX(page->panel_width, count == 1 ? LEAST_WIDTH - 80 : 240);
    page->panel_height = CELL_HEIGHT * page->y_values->len;
    across = CLAMP((guint) (MAP_WIDTH / page->panel_width), 1, across);
  }
  return across;
}

/* ---- Scales ---- */

typedef struct {
  double low, high;
} Range;

/* Panels that stand side by side share their scale, so that they can be compared. */
static Range
measured_range(const Page *page, const Panel *panel)
{
  const Chart *chart = page->chart;
  Range range = {INFINITY, -INFINITY};

  for (guint i = 0; i < chart->marks->len; i++) {
    const Mark *mark = chart_mark(chart, i);
    if (is_grid(page) && mark->row != panel->row)
      continue;
    range = (Range){MIN(range.low, mark->low), MAX(range.high, mark->high)};
    if (chart->kind == CHART_PARITY)
      range = (Range){MIN(range.low, mark->x), MAX(range.high, mark->x)};
  }
  return range;
}

static Scale
scale_for_cells(GArray *values, ChartUnit unit)
{
  g_auto(GStrv) labels = g_new0(char *, values->len + 1);

  for (guint i = 0; i < values->len; i++)
    labels[i] = chart_format(g_array_index(values, double, i), unit);
  return scale_for_labels(labels);
}

static void
scale_panel(const Page *page, Panel *panel)
{
  const Chart *chart = page->chart;
  const Range range = measured_range(page, panel);
  const int ticks_across = (int) (page->panel_width / 64);

  switch (chart->kind) {
  case CHART_LINES:
    panel->x = scale_for_steps(chart->x, page->x_values, page->panel_width);
    panel->y = scale_for_range(chart->y, range.low, range.high, (int) (page->panel_height / 36));
    break;
  case CHART_PARITY:
    panel->x = scale_for_range(chart->x, range.low, range.high, ticks_across + 1);
    panel->y = scale_for_range(chart->x, range.low, range.high, ticks_across + 1);
    break;
  case CHART_BARS:
    panel->x =
        scale_for_range((ChartAxis){.unit = chart->y.unit}, range.low, range.high, ticks_across);
    panel->x.high /= 1 - BAR_LABEL_WIDTH / page->panel_width;
    panel->y = scale_for_labels(page->series_names);
    break;
  case CHART_MAP:
    panel->x = scale_for_cells(page->x_values, chart->x.unit);
    panel->y = scale_for_cells(page->y_values, chart->y.unit);
    break;
  }
}

/* ---- From top to bottom ---- */

static GStrv
heading_of(const Page *page, const Panel *panel)
{
  const char *row = page->chart->rows->pdata[panel->row];
  const char *column = page->chart->columns->pdata[panel->column];
  g_autofree char *text =
      g_strconcat(row, *row != '\0' && *column != '\0' ? ", " : "", column, NULL);

  return text_wrap(text, page->panel_width);
}

static void
place_titles(Page *page)
{
  const double width = page->width - 2 * PAGE_MARGIN;
  const double bold_widening = 1.12;

  page->title = text_wrap(page->chart->title, width * FONT_SIZE / TITLE_SIZE / bold_widening);
  page->subtitle = text_wrap(page->chart->subtitle, width);
  page->top = PAGE_MARGIN + g_strv_length(page->title) * TITLE_HEIGHT +
              g_strv_length(page->subtitle) * LINE_HEIGHT + 12;
}

static void
place_panels(Page *page, guint across)
{
  guint heading_lines = 0;

  for (guint i = 0; i < page->panels->len; i++)
    heading_lines = MAX(heading_lines, g_strv_length(page_panel(page, i)->heading));

  const double heading_height = heading_lines > 0 ? heading_lines * LINE_HEIGHT + 6 : 0;
  page->top += heading_height;
  for (guint i = 0; i < page->panels->len; i++) {
    Panel *panel = page_panel(page, i);
    const guint row = is_grid(page) ? panel->row : i / across;
    const guint column = is_grid(page) ? panel->column : i % across;
    panel->left = page->left + column * (page->panel_width + PANEL_GAP);
    panel->top = page->top + row * (page->panel_height + TICK_ROOM + heading_height + 4);
    panel->is_leftmost = i == 0 || panel->top > page_panel(page, i - 1)->top;
    page->bottom = panel->top + page->panel_height;
  }
}

static void
place_legend(Page *page)
{
  const Chart *chart = page->chart;
  const guint count = chart->series->len;
  const gboolean is_needed = chart->kind == CHART_MAP
                                 ? !page->cells_named
                                 : chart->kind != CHART_BARS && widest(page->series_names) > 0;

  page->legend_top = page->bottom + TICK_ROOM + LINE_HEIGHT + 8;
  if (!is_needed)
    return;
  page->legend_column_width = SAMPLE_WIDTH + widest(page->series_names) + 16;

  const guint most = (guint) ((page->width - 2 * PAGE_MARGIN) / page->legend_column_width);
  page->legend_rows = (count + most - 1) / most;
  const guint columns = (count + page->legend_rows - 1) / page->legend_rows;
  const double width = columns * page->legend_column_width;
  page->legend_left =
      MIN((page->left + page->right - width) / 2, page->width - PAGE_MARGIN - width);
}

/* "scattered (= linear)", if the two lines are one. */
static char *
name_of_series(const Page *page, guint series)
{
  const Chart *chart = page->chart;
  const guint equal = chart->kind == CHART_LINES ? overlaps_first_equal(page, series) : series;
  const char *own = chart->series->pdata[series], *other = chart->series->pdata[equal];
  g_autofree char *name =
      equal == series ? g_strdup(own) : g_strdup_printf("%s (= %s)", own, other);

  return text_fit(name, NAME_WIDTH);
}

Page *
page_new(const Chart *chart)
{
  Page *page = g_new0(Page, 1);
  double tick_width = 0;

  page->chart = chart;
  page->x_values = chart_x_values(chart);
  page->y_values = chart_y_values(chart);
  gather_panels(page);
  page->series_names = g_new0(char *, chart->series->len + 1);
  for (guint i = 0; i < chart->series->len; i++)
    page->series_names[i] = name_of_series(page, i);

  const guint across = size_panels(page);
  for (guint i = 0; i < page->panels->len; i++) {
    Panel *panel = page_panel(page, i);
    scale_panel(page, panel);
    panel->heading = heading_of(page, panel);
    tick_width = MAX(tick_width, scale_label_width(&panel->y));
  }
  page->left = ceil(PAGE_MARGIN + (chart->kind == CHART_BARS ? 0 : LINE_HEIGHT) + tick_width + 12);
  page->right = page->left + across * (page->panel_width + PANEL_GAP) - PANEL_GAP;
  page->width = ceil(MAX(page->right + 2 * PAGE_MARGIN, LEAST_WIDTH));
  place_titles(page);
  place_panels(page, across);
  place_legend(page);
  page->height = ceil(page->legend_top + page->legend_rows * (LINE_HEIGHT + 2) + PAGE_MARGIN / 2);
  return page;
}

void
page_free(Page *page)
{
  g_strfreev(page->title);
  g_strfreev(page->subtitle);
  g_strfreev(page->series_names);
  g_array_unref(page->panels);
  g_array_unref(page->x_values);
  g_array_unref(page->y_values);
  g_free(page);
}
