#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

#define GRID 0xDDDDDD
#define LANE_SHADE 0xF7F7F7

static const Font tick_font = {.size = 9, .colour = INK};
static const Font track_font = {.size = 7, .colour = FAINT_INK};

gint64
round_step(gint64 range, int parts)
{
  for (gint64 power = 1;; power *= 10)
    for (int factor = 1; factor <= 5; factor += factor == 1 ? 1 : 3)
      if (factor * power >= (range + parts - 1) / parts)
        return factor * power;
}

/* ---- Time ---- */

static void
draw_axis(Pen *pen, const Layout *layout)
{
  static const char *const titles[] = {"time (ns)", "time (µs)", "time (ms)", "time (s)"};
  const Time from = layout->trace->from, step = round_step(layout->horizon - from, 10);
  const double y = layout_bottom(layout);
  const Box plot = layout->plot;
  /* No time passes after a failure. */
  const Time last = trace_shows_failure(layout->trace) ? layout->trace->to : layout->horizon;
  Time unit = TIME_NS;
  int title = 0, decimals = 0;

  for (; unit < TIME_S && layout->horizon >= 1000 * unit; unit *= 1000)
    title++;
  for (Time digit = unit; digit > step; digit /= 10)
    decimals++;
  for (Time tick = (from + step - 1) / step * step; tick <= last; tick += step) {
    const double x = layout_x(layout, tick);
    g_autofree char *text = g_strdup_printf("%.*f", decimals, (double) tick / (double) unit);
    pen_colour(pen, GRID, 1);
    pen_line(pen, (Point){x, plot.y}, (Point){x, y}, layout->in_panels ? 0 : 0.4);
    pen_colour(pen, INK, 1);
    pen_line(pen, (Point){x, y}, (Point){x, y + 3.5}, 0.7);
    pen_text(pen, tick_font, (Point){x, y + 10}, 0.5, text);
  }
  pen_colour(pen, INK, 1);
  pen_line(pen, (Point){plot.x, y}, (Point){layout_x(layout, last), y}, 0.7);
  pen_text(pen, tick_font, (Point){plot.x + plot.width / 2, y + 23}, 0.5, titles[title]);
}

/* ---- Ranks ---- */

static void
draw_track_names(Pen *pen, const Layout *layout, guint lane)
{
  for (Track track = TRACK_WORK + 1; track < TRACK_COUNT; track++) {
    const Box row = layout_row(layout, lane, track, 0);
    if (layout->tracks[track].rows > 0 && trace_lane(layout->trace, lane)->rows[track] > 0)
      pen_text(pen, track_font, (Point){row.x - 5, row.y + row.height / 2}, 1, track_names[track]);
  }
}

static void
draw_lane_frames(Pen *pen, const Layout *layout)
{
  const double pitch = layout->tracks[TRACK_PROGRAM].pitch;
  const gboolean roomy = layout->tracks[TRACK_ACCESS].row_height >= track_font.size;
  const guint stride = (guint) round_step((gint64) ceil(10 / pitch), 1);

  for (guint lane = 0; lane < layout->trace->lanes->len; lane++) {
    const Box row = layout_row(layout, lane, TRACK_PROGRAM, 0);
    g_autofree char *name = g_strdup_printf("rank %d", trace_lane(layout->trace, lane)->rank);
    const double top = layout_lane_top(layout, lane);
    if (lane % 2 == 1)
      pen_fill(
          pen,
          (Box){MARGIN, top, row.x + row.width - MARGIN, layout_lane_top(layout, lane + 1) - top},
          LANE_SHADE);
    pen_colour(pen, GRID, 1); /* gives arrows something to end at where a rank is in no call */
    cairo_set_line_width(pen->cairo, 0.4 * layout->scale);
    cairo_rectangle(pen->cairo, row.x, row.y, row.width, row.height);
    cairo_stroke(pen->cairo);
    if (lane % stride == 0)
      pen_text(pen, (Font){.size = roomy ? 9.5 : 8, .colour = INK, .bold = roomy},
               (Point){row.x - 5, row.y + row.height / 2}, 1, name);
    if (roomy)
      draw_track_names(pen, layout, lane);
  }
}

static void
draw_panel_frame(Pen *pen, const Layout *layout, Track track)
{
  const guint lanes = layout->trace->lanes->len;
  const Box first = layout_row(layout, 0, track, 0);
  const double height = first.height * lanes;
  const guint stride = (guint) round_step(lanes, MAX((int) (height / 24), 2));

  pen_text(pen, (Font){.size = 9, .colour = INK, .bold = TRUE}, (Point){first.x, first.y - 7}, 0,
           track_names[track]);
  for (guint lane = 0; lane < lanes; lane += stride) {
    const double y = first.y + (lane + 0.5) * first.height;
    g_autofree char *name = g_strdup_printf("rank %d", trace_lane(layout->trace, lane)->rank);
    pen_text(pen, (Font){.size = 8, .colour = INK}, (Point){first.x - 6, y}, 1, name);
    pen_line(pen, (Point){first.x - 3.5, y}, (Point){first.x, y}, 0.7);
  }
  pen_colour(pen, FAINT_INK, 1);
  cairo_set_line_width(pen->cairo, 0.5);
  cairo_rectangle(pen->cairo, first.x - 0.25, first.y - 0.25, first.width + 0.5, height + 0.5);
  cairo_stroke(pen->cairo);
}

void
draw_frame(Pen *pen, const Layout *layout)
{
  if (!layout->in_panels)
    draw_lane_frames(pen, layout);
  for (Track track = 0; layout->in_panels && track < TRACK_COUNT; track++)
    if (track != TRACK_WORK && layout->tracks[track].rows > 0)
      draw_panel_frame(pen, layout, track);
  draw_axis(pen, layout);
}
