/* The numbered discs of findings, and the line at which a run failed. */
#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

#define MARK_SIZE 12.0
#define MARK_STEP (MARK_SIZE + 4)
#define MARK_MOVES 3 /* to each side */

typedef struct {
  const Mark *mark;
  Point centre;
} Disc;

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

/* The nearest free place beside `place`, to its right if there is a choice. */
static gboolean
find_room(Room *room, Box row, Point place, Point *centre)
{
  for (int move = 0; move <= 2 * MARK_MOVES; move++) {
    const int steps = move % 2 == 1 ? (move + 1) / 2 : -move / 2;
    *centre = (Point){place.x + steps * MARK_STEP, place.y};
    if ((move == 0 ||
         (centre->x > row.x + MARK_SIZE / 2 && centre->x < PICTURE_WIDTH - MARK_SIZE / 2)) &&
        room_take(room, (Box){centre->x - MARK_SIZE / 2, centre->y - MARK_SIZE / 2, MARK_SIZE,
                              MARK_SIZE}))
      return TRUE;
  }
  return FALSE;
}

static void
draw_dot(Pen *pen, Box row, Point centre)
{
  const double size = CLAMP(0.6 * row.height, 1.5, 5);
  pen_fill(pen, (Box){centre.x - size / 2, centre.y - size / 2, size, size}, COLOUR_FINDING);
}

/* A disc that would hide another moves aside, on a line from its place. One that finds no room is
 * only a dot, as repeats are where lanes are thin. Lines and dots go under what is drawn later. */
static void
place_mark(Pen *pen, const Layout *layout, Room *room, const Mark *mark, GArray *discs)
{
  const int lane = trace_lane_of(layout->trace, mark->rank);
  const Box row = layout_row(layout, lane, TRACK_PROGRAM, 0);
  const Point moment = {layout_x(layout, mark->time), row.y + row.height / 2};
  Disc disc = {.mark = mark};

  if (mark->is_repeat && layout->scale < ROOMY_SCALE) {
    draw_dot(pen, row, moment);
    return;
  }
  const Point place = {fmax(moment.x + inset_of(layout, lane, mark), row.x + MARK_SIZE / 3),
                       moment.y};
  if (!find_room(room, row, place, &disc.centre)) {
    draw_dot(pen, row, moment);
    return;
  }
  if (disc.centre.x != place.x) {
    pen_colour(pen, COLOUR_FINDING, 1);
    pen_line(pen, place, disc.centre, 1);
  }
  g_array_append_val(discs, disc);
}

/* A deadlock names a rank twice: for whom it waits, and among those that stand like it. */
static gboolean
is_marked_already(const Trace *trace, guint index)
{
  const Mark *mark = trace_mark(trace, index);

  while (!mark->is_repeat && index-- > 0 && trace_mark(trace, index)->number == mark->number) {
    const Mark *other = trace_mark(trace, index);
    if (other->rank == mark->rank && other->time == mark->time && other->place == mark->place)
      return TRUE;
  }
  return FALSE;
}

static void
draw_end_of_run(Pen *pen, const Layout *layout, Room *room)
{
  const double x = layout_x(layout, layout->trace->to), bottom = layout_bottom(layout);

  pen_colour(pen, COLOUR_FINDING, 1);
  pen_line(pen, (Point){x, layout->plot.y}, (Point){x, bottom}, 1);
  room_avoid(room, (Point){x, layout->plot.y}, (Point){x, bottom});
}

/* Repeats only fill the room that is left. */
void
draw_marks(Pen *pen, const Layout *layout, Room *room)
{
  const Trace *trace = layout->trace;
  g_autoptr(GArray) discs = g_array_new(FALSE, FALSE, sizeof(Disc));

  if (trace_shows_failure(trace))
    draw_end_of_run(pen, layout, room);
  for (gboolean repeats = FALSE; repeats <= TRUE; repeats++)
    for (guint i = 0; i < trace->marks->len; i++) {
      const Mark *mark = trace_mark(trace, i);
      if (mark->is_repeat == repeats && trace_shows_mark(trace, mark) &&
          !is_marked_already(trace, i))
        place_mark(pen, layout, room, mark, discs);
    }
  for (guint i = 0; i < discs->len; i++) {
    const Disc *disc = &g_array_index(discs, Disc, i);
    pen_mark(pen, disc->centre, disc->mark->number, disc->mark->is_note);
  }
}
