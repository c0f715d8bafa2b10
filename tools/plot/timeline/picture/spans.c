#include "tools/plot/timeline/picture/layers.h"

/* A call that takes no time is still a tick. */
#define LEAST_WIDTH 0.6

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
