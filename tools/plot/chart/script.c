#include "tools/plot/chart/script.h"

#include "tools/plot/chart/overlaps.h"
#include "tools/plot/chart/page.h"

#define PNG_ZOOM 1.5
#define PIXELS_PER_INCH 96.0
#define MARKER_SIZE 0.8
#define MARKER_GROWTH 0.35 /* for each marker that hides it */
#define STRIPE_LENGTH 20.0
/* Beyond these, markers grow no more, stripes get shorter, and a panel is too dense for either. */
#define NESTED_LIMIT 2
#define STRIPES_LIMIT 4
#define UNCOVERED_MARKS_LIMIT 2000

/* The colours of Okabe and Ito, with a darker yellow, and two of Paul Tol's. No series is told by
 * its colour alone: lines also differ in their markers, and a map's cells are labelled. */
static const char *const line_colours[] = {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00",
                                           "#56B4E9", "#000000", "#882255", "#999933", "#888888"};
/* Paul Tol's light scheme, which is made to lie behind black text. */
static const char *const cell_colours[] = {"#77AADD", "#EE8866", "#EEDD88", "#44BB99", "#FFAABB",
                                           "#99DDFF", "#BBCC33", "#DDDDDD", "#AAAA00"};
/* Filled and hollow ones take turns, so that one of two series that coincide shows the other. */
static const int markers[] = {7, 4, 9, 12, 11, 6, 2, 8, 13, 1, 5};

typedef struct {
  GString *text;
  const Page *page;
  const Chart *chart;
} Script;

#define EMIT(script, ...) g_string_append_printf((script)->text, __VA_ARGS__)

static const Mark *
panel_mark(const Panel *panel, guint index)
{
  return &g_array_index(panel->marks, Mark, index);
}

static gboolean
starts_series(const Panel *panel, guint index)
{
  return index == 0 || panel_mark(panel, index)->series != panel_mark(panel, index - 1)->series;
}

/* `where` is a position and any options that follow it. */
static void emit_label(Script *script, const char *text, const char *where, ...)
    G_GNUC_PRINTF(3, 4);

static void
emit_label(Script *script, const char *text, const char *where, ...)
{
  va_list arguments;

  if (*text == '\0')
    return;
  EMIT(script, "set label ");
  text_append_literal(script->text, text);
  EMIT(script, " front at ");
  va_start(arguments, where);
  g_string_append_vprintf(script->text, where, arguments);
  va_end(arguments);
  EMIT(script, "\n");
}

/* ---- Output, style and data ---- */

static void
emit_terminal(Script *script, PictureFormat format)
{
  if (format == PICTURE_SVG)
    EMIT(script, "set terminal svg size W, H");
  else if (format == PICTURE_PNG)
    EMIT(script, "set terminal pngcairo size %g*W, %g*H fontscale %g linewidth %g pointscale %g",
         PNG_ZOOM, PNG_ZOOM, 0.75 * PNG_ZOOM, PNG_ZOOM, PNG_ZOOM);
  else
    EMIT(script,
         "set terminal pdfcairo size W/%g, H/%g fontscale 0.5625 linewidth 0.75 pointscale 0.6",
         PIXELS_PER_INCH, PIXELS_PER_INCH);
  EMIT(script, " noenhanced font face.\",%g\" background \"white\"\n", FONT_SIZE);
}

static void
emit_output(Script *script, PictureFormat format, const char *name)
{
  /* A name that began with | would be a command. */
  g_autofree char *path = g_strconcat("./", name, NULL);

  EMIT(script, "# A chart by Fencepost. To draw it, give this file to gnuplot.\n\n"
               "set encoding utf8\nface = \"DejaVu Sans\"\n");
  EMIT(script, "W = %.1f\nH = %.1f\n", script->page->width, script->page->height);
  for (PictureFormat other = 0; other < PICTURE_FORMAT_COUNT; other++) {
    EMIT(script, "%s", other == format ? "" : "# ");
    emit_terminal(script, other);
  }
  EMIT(script, "set output ");
  text_append_literal(script->text, path);
  EMIT(script, "\n\n# Places on the page, from its top left corner\nX(x) = x/W\nY(y) = 1 - y/H\n");
}

static void
emit_styles(Script *script)
{
  const Chart *chart = script->chart;

  EMIT(script, "\n# Styles\n");
  for (guint i = 0; i < chart->series->len; i++) {
    const guint colour = chart->kind == CHART_BARS ? 0 : i % G_N_ELEMENTS(line_colours);
    EMIT(script, "set style line %u linecolor rgb \"%s\"", i + 1,
         chart->kind == CHART_MAP ? cell_colours[i % G_N_ELEMENTS(cell_colours)]
                                  : line_colours[colour]);
    if (chart->kind == CHART_LINES || chart->kind == CHART_PARITY)
      EMIT(script, " linewidth %g dashtype %u pointtype %d pointsize %g", LINE_WIDTH,
           1 + i / (guint) G_N_ELEMENTS(line_colours) % 5, markers[i % G_N_ELEMENTS(markers)],
           MARKER_SIZE);
    EMIT(script, " # ");
    text_append_literal(script->text, chart->series->pdata[i]);
    EMIT(script, "\n");
  }
  EMIT(script, "ink = \"#333333\"\nset border %d linecolor rgb ink\n",
       chart->kind == CHART_MAP ? 0 : 3);
  EMIT(script, "set tics nomirror out scale %g, 0 textcolor rgb ink\n",
       chart->kind == CHART_MAP ? 0 : 0.4);
  if (chart->kind != CHART_MAP)
    EMIT(script, "set grid xtics %s back linetype 1 linecolor rgb \"#E4E4E4\"\n",
         chart->kind == CHART_BARS ? "noytics" : "ytics");
  EMIT(script, "set style fill solid noborder\nset errorbars 0.6\nunset key\n");
}

static void
emit_data(Script *script, guint index)
{
  const Panel *panel = page_panel(script->page, index);
  g_autofree char *heading = g_strjoinv(" ", panel->heading);

  EMIT(script, "\n# Panel ");
  text_append_literal(script->text, heading);
  EMIT(script, ": x, y, least y, greatest y; in seconds, bytes and bytes per second\n");
  EMIT(script, "$panel%u << END\n", index + 1);
  for (guint i = 0; i < panel->marks->len; i++) {
    const Mark *mark = panel_mark(panel, i);
    if (starts_series(panel, i)) {
      EMIT(script, "%s# ", i > 0 ? "\n\n" : "");
      text_append_literal(script->text, script->chart->series->pdata[mark->series]);
      EMIT(script, "\n");
    }
    EMIT(script, "%.15g %.12g %.12g %.12g\n", mark->x, mark->y, mark->low, mark->high);
  }
  EMIT(script, "END\n");
}

/* ---- What surrounds the panels ---- */

static void
emit_titles(Script *script)
{
  const Page *page = script->page;
  const gboolean is_bars = script->chart->kind == CHART_BARS;
  double y = PAGE_MARGIN;

  EMIT(script, "\n# Titles\n");
  for (char **line = page->title; *line != NULL; line++, y += TITLE_HEIGHT)
    emit_label(script, *line, "screen X(%g), Y(%g) font face.\":Bold,%g\"", PAGE_MARGIN,
               y + TITLE_SIZE / 2, TITLE_SIZE);
  for (char **line = page->subtitle; *line != NULL; line++, y += LINE_HEIGHT)
    emit_label(script, *line, "screen X(%g), Y(%g) textcolor rgb \"#555555\"", PAGE_MARGIN,
               y + FONT_SIZE / 2);
  emit_label(script, is_bars ? script->chart->y.label : script->chart->x.label,
             "screen X(%g), Y(%g) center", (page->left + page->right) / 2, page->bottom + 36);
  emit_label(script, is_bars ? "" : script->chart->y.label,
             "screen X(%g), Y(%g) center rotate by 90", PAGE_MARGIN + 4,
             (page->top + page->bottom) / 2);
}

static void
emit_sample(Script *script, guint style, double x, double y)
{
  const double end = x + SAMPLE_WIDTH - 8;
  g_autofree char *number = g_strdup_printf("%u", style);

  if (script->chart->kind == CHART_MAP) {
    EMIT(script,
         "set object rectangle from screen X(%g), Y(%g) to screen X(%g), Y(%g)"
         " noclip fillcolor linestyle %u fillstyle solid noborder\n",
         x, y - 8, end, y + 8, style);
    emit_label(script, number, "screen X(%g), Y(%g) center", (x + end) / 2, y);
    return;
  }
  if (script->chart->kind == CHART_LINES)
    EMIT(script, "set arrow from screen X(%g), Y(%g) to screen X(%g), Y(%g) nohead linestyle %u\n",
         x, y, end, y, style);
  EMIT(script, "set label \"\" at screen X(%g), Y(%g) point linestyle %u\n", (x + end) / 2, y,
       style);
}

/* gnuplot's own key belongs to one panel, and its size differs from format to format. */
static void
emit_legend(Script *script)
{
  const Page *page = script->page;

  if (page->legend_rows == 0)
    return;
  EMIT(script, "\n# Legend\n");
  for (guint i = 0; i < script->chart->series->len; i++) {
    const guint column = i / page->legend_rows;
    const double x = page->legend_left + column * page->legend_column_width;
    const double y = page->legend_top + (i % page->legend_rows + 0.5) * (LINE_HEIGHT + 2);
    emit_sample(script, i + 1, x, y);
    emit_label(script, page->series_names[i], "screen X(%g), Y(%g)", x + SAMPLE_WIDTH, y);
  }
}

/* ---- Panels ---- */

static void
emit_axis(Script *script, char axis, const Scale *scale, gboolean labelled)
{
  const gboolean runs_down = axis == 'y' && script->chart->kind == CHART_BARS;

  EMIT(script, "%sset logscale %c\n", scale->log ? "" : "un", axis);
  EMIT(script, "set %crange [%.12e:%.12e]\n", axis, runs_down ? scale->high : scale->low,
       runs_down ? scale->low : scale->high);
  EMIT(script, "set %ctics (", axis);
  for (guint i = 0; i < scale->ticks->len; i++) {
    const Tick *tick = &g_array_index(scale->ticks, Tick, i);
    g_autoptr(GString) format = g_string_new(labelled ? tick->label : "");
    g_string_replace(format, "%", "%%", 0);
    EMIT(script, "%s", i > 0 ? ", " : "");
    text_append_literal(script->text, format->str);
    EMIT(script, " %.12g", tick->at);
  }
  EMIT(script, ")\n");
}

static void
emit_frame(Script *script, const Panel *panel)
{
  const Page *page = script->page;
  double y = panel->top - 3 - (g_strv_length(panel->heading) - 0.5) * LINE_HEIGHT;

  EMIT(script, "set lmargin at screen X(%g); set rmargin at screen X(%g)\n", panel->left,
       panel->left + page->panel_width);
  EMIT(script, "set tmargin at screen Y(%g); set bmargin at screen Y(%g)\n", panel->top,
       panel->top + page->panel_height);
  for (char **line = panel->heading; *line != NULL; line++, y += LINE_HEIGHT)
    emit_label(script, *line, "screen X(%g), Y(%g) center", panel->left + page->panel_width / 2, y);
  emit_axis(script, 'x', &panel->x, TRUE);
  emit_axis(script, 'y', &panel->y, panel->is_leftmost);
}

static void
emit_rule(Script *script, const char *from, const char *to)
{
  EMIT(script, "set arrow from %s to %s nohead back dashtype 2 linecolor rgb ink\n", from, to);
}

static gboolean
has_spread(const Panel *panel)
{
  for (guint i = 0; i < panel->marks->len; i++)
    if (panel_mark(panel, i)->low < panel_mark(panel, i)->high)
      return TRUE;
  return FALSE;
}

static double
drawn_x(const Panel *panel, const Mark *mark)
{
  return panel->x.zero_at > 0 && mark->x <= 0 ? panel->x.zero_at : mark->x;
}

/* A marker that later ones would hide is drawn again behind them, and larger. */
static void
emit_hidden_markers(Script *script, const Panel *panel)
{
  for (guint i = 0; i < panel->marks->len; i++) {
    const Mark *mark = panel_mark(panel, i);
    const guint over = overlap_of(script->page, panel, mark, 1).over;
    if (over > 0)
      EMIT(script, "set label \"\" back at %.12g, %.12g point linestyle %u pointsize %g\n",
           drawn_x(panel, mark), mark->y, mark->series + 1,
           MARKER_SIZE + MARKER_GROWTH * MIN(over, NESTED_LIMIT));
  }
}

/* A stretch of line that later ones would hide is drawn again over them, with shorter dashes the
 * deeper it lay, so that together they make one striped line. */
static void
emit_hidden_stretches(Script *script, const Panel *panel)
{
  for (guint i = panel->marks->len; i-- > 0;) {
    if (starts_series(panel, i))
      continue;
    const Mark *from = panel_mark(panel, i - 1), *to = panel_mark(panel, i);
    const Overlap overlap = overlap_of(script->page, panel, from, 2);
    const guint lines = overlap.under + 1 + overlap.over;
    const double stripe = STRIPE_LENGTH * MIN(lines, STRIPES_LIMIT) / lines;
    if (overlap.over > 0)
      EMIT(script,
           "set arrow from %.12g, %.12g to %.12g, %.12g nohead front linestyle %u dashtype (%.3g, "
           "%.3g)\n",
           drawn_x(panel, from), from->y, drawn_x(panel, to), to->y, from->series + 1,
           stripe * (overlap.under + 1), stripe * overlap.over);
  }
}

static void
emit_curves(Script *script, const Panel *panel, guint number)
{
  const gboolean is_parity = script->chart->kind == CHART_PARITY;
  const char *style = has_spread(panel) ? "3:4 with yerrorlines" : "2 with linespoints";
  g_autofree char *x = panel->x.zero_at > 0
                           ? g_strdup_printf("($1 > 0 ? $1 : %.12g)", panel->x.zero_at)
                           : g_strdup("1");

  if (is_parity)
    emit_rule(script, "graph 0, 0", "graph 1, 1");
  else if (script->chart->y.unit == UNIT_RATIO)
    emit_rule(script, "graph 0, first 1", "graph 1, first 1");
  if (!is_parity && panel->marks->len <= UNCOVERED_MARKS_LIMIT) {
    emit_hidden_markers(script, panel);
    emit_hidden_stretches(script, panel);
  }
  EMIT(script, "plot");
  for (guint i = 0, block = 0; i < panel->marks->len; i++)
    if (starts_series(panel, i))
      EMIT(script, "%s \\\n  $panel%u index %u using %s:%s%s linestyle %u", i > 0 ? "," : "",
           number, block++, x, has_spread(panel) ? "2:" : "", is_parity ? "2 with points" : style,
           panel_mark(panel, i)->series + 1);
  EMIT(script, "\n");
}

static void
emit_bars(Script *script, const Panel *panel, guint number)
{
  if (script->chart->y.unit == UNIT_RATIO)
    emit_rule(script, "first 1, graph 0", "first 1, graph 1");
  for (guint i = 0; i < panel->marks->len; i++) {
    const Mark *mark = panel_mark(panel, i);
    g_autofree char *value = chart_format(mark->y, script->chart->y.unit);
    emit_label(script, value, "%.12g, %u offset 0.6, 0", MAX(mark->high, 0), mark->series);
  }
  EMIT(script, "plot");
  for (guint i = 0; i < panel->marks->len; i++) {
    const guint series = panel_mark(panel, i)->series;
    EMIT(script,
         "%s \\\n  $panel%u index %u using ($2/2):(%u):($2/2):(0.36) with boxxyerror linestyle %u",
         i > 0 ? "," : "", number, i, series, series + 1);
    if (has_spread(panel))
      EMIT(script,
           ", \\\n  $panel%u index %u using 2:(%u):3:4 with xerrorbars pointtype -1"
           " linewidth 1.5 linecolor rgb \"black\"",
           number, i, series);
  }
  EMIT(script, "\n");
}

static void
emit_cells(Script *script, const Panel *panel)
{
  const Page *page = script->page;

  for (guint i = 0; i < panel->marks->len; i++) {
    const Mark *mark = panel_mark(panel, i);
    const double x = values_index(page->x_values, mark->x);
    const double y = values_index(page->y_values, mark->y);
    g_autofree char *number = g_strdup_printf("%u", mark->series + 1);
    EMIT(script,
         "set object rectangle at %g, %g size 1, 1 fillcolor linestyle %u"
         " fillstyle solid border rgb \"white\" linewidth 2\n",
         x, y, mark->series + 1);
    emit_label(script, page->cells_named ? page->series_names[mark->series] : number,
               "%g, %g center", x, y + (*mark->note != '\0' ? 0.17 : 0));
    emit_label(script, mark->note, "%g, %g center font face.\",10\" textcolor rgb ink", x, y - 0.2);
  }
  EMIT(script, "plot NaN\n");
}

static void
emit_panel(Script *script, guint index)
{
  const Panel *panel = page_panel(script->page, index);

  EMIT(script, "\n# Panel %u\n", index + 1);
  emit_frame(script, panel);
  if (script->chart->kind == CHART_MAP)
    emit_cells(script, panel);
  else if (script->chart->kind == CHART_BARS)
    emit_bars(script, panel, index + 1);
  else
    emit_curves(script, panel, index + 1);
  EMIT(script, "unset label; unset arrow; unset object\n");
}

char *
script_new(const Chart *chart, PictureFormat format, const char *name)
{
  g_autoptr(Page) page = page_new(chart);
  Script script = {g_string_new(NULL), page, chart};

  emit_output(&script, format, name);
  emit_styles(&script);
  for (guint i = 0; chart->kind != CHART_MAP && i < page->panels->len; i++)
    emit_data(&script, i);
  EMIT(&script, "\nset multiplot\n");
  emit_titles(&script);
  emit_legend(&script);
  for (guint i = 0; i < page->panels->len; i++)
    emit_panel(&script, i);
  EMIT(&script, "\nunset multiplot\n");
  return g_string_free(script.text, FALSE);
}
