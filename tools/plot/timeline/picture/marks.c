/* The numbered discs of findings, and the line at which a run failed. */
#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

#define MARK_SIZE 12.0
#define MARK_MOVES 4

/* How far to the right of its moment the disc goes, so that it lies on its call and not on the edge
 * between two. */
static double
inset_of(const Layout *layout, guint index, const Mark *mark)
{
  const Lane *lane = trace_lane(layout->trace, index);
  Box box;

  for (guint i = 0; i < lane->spans->len && lane_span(lane, i)->start <= mark->time; i++) {
    const Span *span = lane_span(lane, i);
    if (span->start == mark->time && span->place == mark->place &&
        layout_span(layout, index, span, &box))
      return fmin(box.width / 2, MARK_SIZE / 2 + 2);
  }
  return 0;
}

/* One that would hide another moves to its right. Where lanes are thin, repeats are only dots. */
static void
draw_mark(Pen *pen, const Layout *layout, Room *room, const Mark *mark)
{
  const int lane = trace_lane_of(layout->trace, mark->rank);
  const Box row = layout_row(layout, lane, TRACK_PROGRAM, 0);
  Point centre = {layout_x(layout, mark->time), row.y + row.height / 2};

  if (mark->is_repeat && layout->scale < ROOMY_SCALE) {
    const double size = CLAMP(0.6 * row.height, 1.5, 5);
    pen_fill(pen, (Box){centre.x - size / 2, centre.y - size / 2, size, size}, COLOUR_FINDING);
    return;
  }
  centre.x = fmax(centre.x + inset_of(layout, lane, mark), row.x + MARK_SIZE / 3);
  for (int moves = 0; moves < MARK_MOVES; moves++) {
    if (room_take(room, (Box){centre.x - MARK_SIZE / 2, centre.y - MARK_SIZE / 2, MARK_SIZE,
                              MARK_SIZE})) {
      pen_mark(pen, centre, mark->number, mark->is_note);
      return;
    }
    centre.x += centre.x + 2 * MARK_SIZE < PICTURE_WIDTH ? MARK_SIZE + 1 : 0;
  }
}

static void
draw_end_of_run(Pen *pen, const Layout *layout, Room *room)
{
  const double x = layout_x(layout, layout->trace->to), bottom = layout_bottom(layout);

  pen_colour(pen, COLOUR_FINDING, 1);
  pen_line(pen, (Point){x, layout->plot.y}, (Point){x, bottom}, 1);
  room_avoid(room, (Point){x, layout->plot.y}, (Point){x, bottom});
}

/* Repeats are dots, or else only fill the room that is left. */
void
draw_marks(Pen *pen, const Layout *layout, Room *room)
{
  const Trace *trace = layout->trace;
  const gboolean repeats_first = layout->scale < ROOMY_SCALE;

  if (trace_shows_failure(trace))
    draw_end_of_run(pen, layout, room);
  for (int pass = 0; pass < 2; pass++)
    for (guint i = 0; i < trace->marks->len; i++) {
      const Mark *mark = trace_mark(trace, i);
      if ((mark->is_repeat == repeats_first) == (pass == 0) && trace_shows_mark(trace, mark))
        draw_mark(pen, layout, room, mark);
    }
}
