#include "tools/plot/timeline/picture/layers.h"

/* A call that takes no time is still a tick. */
#define LEAST_WIDTH 0.6
#define POINT_LENGTH 4.0

static void
draw_span(Pen *pen, const Layout *layout, guint lane, const Span *span)
{
  const Track track = span_track(span);
  Box box;

  if (!layout_span(layout, lane, span, &box))
    return;
  if (box.width >= LEAST_WIDTH || track == TRACK_WORK) {
    pen_span(pen, box, &span_styles[span->kind]);
  } else if ((box.width > 0 && layout->shows[span->kind]) || track == TRACK_PROGRAM) {
    box.width = LEAST_WIDTH;
    pen_fill(pen, box, span->kind == SPAN_CALL ? 0xAAAAAA : span_styles[span->kind].colour);
  }
}

/* Work covers the calls that it is part of, and with them the edges between them. */
static void
outline_calls(Pen *pen, const Layout *layout, guint index)
{
  const Lane *lane = trace_lane(layout->trace, index);
  Box box;

  for (guint i = 0; i < lane->spans->len && span_track(lane_span(lane, i)) == TRACK_PROGRAM; i++)
    if (layout_span(layout, index, lane_span(lane, i), &box) && box.width >= 2 && box.height >= 4)
      cairo_rectangle(pen->cairo, box.x, box.y, box.width, box.height);
  pen_colour(pen, INK, 0.75);
  cairo_set_line_width(pen->cairo, 0.55 * layout->scale);
  cairo_stroke(pen->cairo);
}

/* A point outside the plot, in the span's colour, at each end that is not its real one. */
static void
mark_continuation(Pen *pen, const Layout *layout, guint lane, const Span *span)
{
  const gboolean is_cut[] = {span->start<layout->trace->from, span->end> layout->trace->to};
  Box box;

  if (span_track(span) == TRACK_WORK || !(is_cut[0] || is_cut[1]) ||
      !layout_span(layout, lane, span, &box))
    return;
  for (int side = 0; side < 2; side++) {
    const double x = box.x + side * box.width;
    if (!is_cut[side])
      continue;
    cairo_move_to(pen->cairo, x, box.y);
    cairo_line_to(pen->cairo, x + (side == 0 ? -POINT_LENGTH : POINT_LENGTH),
                  box.y + box.height / 2);
    cairo_line_to(pen->cairo, x, box.y + box.height);
    pen_colour(pen, flat_colour(&span_styles[span->kind]), 1);
    cairo_fill_preserve(pen->cairo);
    pen_colour(pen, INK, 0.75);
    cairo_set_line_width(pen->cairo, 0.55 * layout->scale);
    cairo_stroke(pen->cairo);
  }
}

void
draw_continuations(Pen *pen, const Layout *layout)
{
  for (guint i = 0; i < layout->trace->lanes->len; i++)
    for (guint j = 0; j < trace_lane(layout->trace, i)->spans->len; j++)
      mark_continuation(pen, layout, i, lane_span(trace_lane(layout->trace, i), j));
}

void
draw_spans(Pen *pen, const Layout *layout)
{
  for (guint i = 0; i < layout->trace->lanes->len; i++) {
    const Lane *lane = trace_lane(layout->trace, i);
    for (guint j = 0; j < lane->spans->len; j++)
      draw_span(pen, layout, i, lane_span(lane, j));
    outline_calls(pen, layout, i);
  }
}
