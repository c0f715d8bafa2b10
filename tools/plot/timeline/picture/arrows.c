/* Packets and the critical path, which run from lane to lane. */
#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

/* Arrows fade when there are more than this, and in thin lanes. */
#define FULL_STRENGTH_ARROWS 120.0

/* The edge of the rank's program row that faces the other rank. An arrow to or from a rank that is
 * not shown ends just outside that row. */
static double
edge_towards(const Layout *layout, int rank, int other)
{
  const int lane = trace_lane_of(layout->trace, rank);

  if (lane < 0)
    return edge_towards(layout, other, rank) + (rank > other ? 7 : -7) * layout->scale;

  const Box row = layout_row(layout, lane, TRACK_PROGRAM, 0);
  return other > rank ? row.y + row.height : row.y;
}

void
arrow_ends(const Layout *layout, const Flight *flight, Point *from, Point *to)
{
  *from =
      (Point){layout_x(layout, flight->sent), edge_towards(layout, flight->source, flight->target)};
  *to = (Point){layout_x(layout, flight->arrived),
                edge_towards(layout, flight->target, flight->source)};
  if (flight->source == flight->target)
    from->y -= 5 * layout->scale;
}

/* Cairo's coordinates overflow far outside the page, where a narrow window puts an arrow's ends. */
static void
cut_to_page(Point *from, Point *to)
{
  const double slope = to->x > from->x ? (to->y - from->y) / (to->x - from->x) : 0;

  if (from->x < 0)
    *from = (Point){0, from->y - slope * from->x};
  if (to->x > PICTURE_WIDTH)
    *to = (Point){PICTURE_WIDTH, to->y - slope * (to->x - PICTURE_WIDTH)};
}

static void
clip_to_plot(Pen *pen, const Layout *layout)
{
  cairo_save(pen->cairo);
  cairo_rectangle(pen->cairo, layout->plot.x, layout->plot.y, layout->plot.width + 1,
                  layout->plot.height);
  cairo_clip(pen->cairo);
}

static void
draw_wait(Pen *pen, const Layout *layout, const Flight *flight, Point arrival)
{
  const double served =
      layout_x(layout, flight->unserved ? layout->horizon : flight->arrived + flight->waited);
  const Point from = {CLAMP(arrival.x, 0, PICTURE_WIDTH), arrival.y};
  const Point to = {fmin(served, PICTURE_WIDTH), arrival.y};
  const double width = fmax(2.6 * layout->scale, 1);

  if (flight->waited == 0 || trace_lane_of(layout->trace, flight->target) < 0)
    return;
  pen_colour(pen, PAPER, 1);
  pen_line(pen, from, to, 1.5 * width);
  pen_colour(pen, COLOUR_PROGRESS_WAIT, 1);
  pen_line(pen, from, to, width);
}

/* Data and control fade separately, so that a few puts stand out among many fence packets. */
static double
strength_of(const Layout *layout, gboolean control)
{
  const Trace *trace = layout->trace;
  guint count = 1;

  for (guint i = 0; i < trace->flights->len; i++)
    count += trace_flight_kind(trace, trace_flight(trace, i)->kind)->is_control == control;
  return fmin(sqrt(layout->scale), sqrt(layout->scale * FULL_STRENGTH_ARROWS / count));
}

void
draw_waits(Pen *pen, const Layout *layout)
{
  Point from, to;

  clip_to_plot(pen, layout);
  for (guint i = 0; i < layout->trace->flights->len; i++) {
    arrow_ends(layout, trace_flight(layout->trace, i), &from, &to);
    draw_wait(pen, layout, trace_flight(layout->trace, i), to);
  }
  cairo_restore(pen->cairo);
}

void
draw_arrows(Pen *pen, const Layout *layout)
{
  const Trace *trace = layout->trace;
  const double data_strength = strength_of(layout, FALSE),
               control_strength = strength_of(layout, TRUE);
  Point from, to;

  clip_to_plot(pen, layout);
  for (guint i = 0; i < trace->flights->len; i++) {
    const Flight *flight = trace_flight(trace, i);
    const FlightKind *kind = trace_flight_kind(trace, flight->kind);
    const double strength = kind->is_control ? control_strength : data_strength;
    arrow_ends(layout, flight, &from, &to);
    if (to.x < 0)
      continue;
    cut_to_page(&from, &to);
    pen_arrow(pen, from, to, kind, 0.3 + 0.6 * strength, 0.2 + 0.75 * strength);
  }
  cairo_restore(pen->cairo);
}

/* At a rank it runs between the row's top edge, where packets wait, and the names of calls. */
gboolean
stretch_ends(const Layout *layout, const Stretch *stretch, Point *from, Point *to)
{
  const int first = trace_lane_of(layout->trace, stretch->rank);
  const int last = trace_lane_of(layout->trace, stretch->target);

  if (first < 0 || last < 0 || stretch->end < layout->trace->from ||
      stretch->start > layout->horizon)
    return FALSE;

  const Box row = layout_row(layout, first, TRACK_PROGRAM, 0);
  *from = (Point){layout_x(layout, stretch->start), row.y + 0.17 * row.height};
  *to = (Point){layout_x(layout, stretch->end), from->y};
  if (first != last) {
    from->y = edge_towards(layout, stretch->rank, stretch->target);
    to->y = edge_towards(layout, stretch->target, stretch->rank);
  }
  return TRUE;
}

static void
trace_stretch(Pen *pen, const Layout *layout, const Stretch *stretch)
{
  Point from, to;

  if (!stretch_ends(layout, stretch, &from, &to)) {
    cairo_new_sub_path(pen->cairo);
    return;
  }
  cut_to_page(&from, &to);
  cairo_line_to(pen->cairo, from.x, from.y);
  cairo_line_to(pen->cairo, to.x, to.y);
}

void
draw_critical_path(Pen *pen, const Layout *layout)
{
  const GArray *stretches = layout->trace->path->stretches;

  clip_to_plot(pen, layout);
  for (guint i = 0; i < stretches->len; i++)
    trace_stretch(pen, layout, &g_array_index(stretches, Stretch, i));
  pen_path_line(pen, fmax(layout->scale, 0.55));
  cairo_restore(pen->cairo);
}

/* A path with more bends is everywhere. */
#define STRETCH_LIMIT 2000

void
avoid_arrows(Room *room, const Layout *layout)
{
  const Trace *trace = layout->trace;
  const GArray *stretches = layout->has_path ? trace->path->stretches : NULL;
  Point from, to;

  for (guint i = 0; layout->has_arrows && i < trace->flights->len; i++) {
    arrow_ends(layout, trace_flight(trace, i), &from, &to);
    room_avoid(room, from, to);
  }
  for (guint i = 0; stretches != NULL && stretches->len <= STRETCH_LIMIT && i < stretches->len; i++)
    if (stretch_ends(layout, &g_array_index(stretches, Stretch, i), &from, &to))
      room_avoid(room, from, to);
}
