#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

#define LEAST_FONT_SIZE 4.5
#define PADDING 1.5
/* With more packets than this, only the legend names their kinds. */
#define NAMED_ARROW_LIMIT 48
#define NAMED_CALL_LIMIT 48
/* Lanes any smaller have no room for labels between them. */
#define ROOMY_SCALE 0.8
#define CLUSTER_WIDTH 24.0
#define CLUSTER_NAMES 4
#define LEFT_OVERHANG 40.0
#define PANEL_LABEL 14.0
#define MARK_SIZE 12.0
#define MARK_MOVES 4

typedef struct {
  Pen *pen;
  const Layout *layout;
  GArray *taken; /* of Box: what later labels must keep clear of */
} Labels;

static gboolean
take_room(Labels *labels, Box box)
{
  for (guint i = 0; i < labels->taken->len; i++) {
    const Box other = g_array_index(labels->taken, Box, i);
    if (box.x < other.x + other.width && other.x < box.x + box.width &&
        box.y < other.y + other.height && other.y < box.y + box.height)
      return FALSE;
  }
  g_array_append_val(labels->taken, box);
  return TRUE;
}

static gboolean
try_label(Labels *labels, Font font, Point centre, double room, const char *text)
{
  const Box plot = labels->layout->plot;
  const double width = pen_text_width(labels->pen, font, text);
  const Box box = {centre.x - width / 2 - PADDING, centre.y - font.size / 2, width + 2 * PADDING,
                   font.size};

  if (box.width > room || box.x < plot.x - LEFT_OVERHANG ||
      box.x + box.width > PICTURE_WIDTH - MARGIN || !take_room(labels, box))
    return FALSE;
  pen_text(labels->pen, font, centre, 0.5, text);
  return TRUE;
}

/* ---- Spans ---- */

static const char *
without_prefix(const char *name)
{
  if (g_str_has_prefix(name, "MPI_Win_"))
    return name + strlen("MPI_Win_");
  return g_str_has_prefix(name, "MPI_") ? name + strlen("MPI_") : name;
}

/* The shortest text that still says something. */
static char *
abbreviation(const Span *span)
{
  if (span_track(span) == TRACK_PROGRAM)
    return g_strdup(without_prefix(span->name));
  if (span_track(span) == TRACK_STEP && span->peer != NO_PEER)
    return g_strdup_printf("%s%d", span->kind == SPAN_SEND_STEP ? "→" : "←", span->peer);
  return g_strndup(span->name, strcspn(span->name, " :"));
}

static Font
font_inside(Box box)
{
  return (Font){.size = fmin(0.68 * box.height, 8.5)};
}

/* A call has two colours, so neither would do. */
static Colour
halo_of(const Layout *layout, const Span *span)
{
  const SpanStyle *style = &span_styles[span->kind];

  if (style->hatched || (layout->in_panels && span->kind == SPAN_CALL))
    return PAPER;
  return span->kind == SPAN_CALL ? 0 : style->colour;
}

static void
label_span(Labels *labels, const Span *span, Box box)
{
  const SpanStyle *style = &span_styles[span->kind];
  const Font font = {.size = font_inside(box).size,
                     .colour = ink_on(style),
                     .halo = halo_of(labels->layout, span)};
  const Point centre = {box.x + box.width / 2, box.y + box.height / 2};

  if (font.size < LEAST_FONT_SIZE || box.width < 2 * font.size)
    return;

  g_autofree char *whole = span_label(span);
  g_autofree char *brief = abbreviation(span);
  const char *texts[] = {whole, span_track(span) == TRACK_STEP ? brief : span->name, brief};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    if (try_label(labels, font, centre, box.width, texts[i]))
      return;
}

/* ---- Calls that are too short to hold their names ---- */

static gboolean
is_short_call(Labels *labels, guint lane, const Span *span, Box *box)
{
  if (span->kind != SPAN_CALL || !layout_span(labels->layout, lane, span, box))
    return FALSE;
  /* Queries are not worth the room. */
  if (span->start == span->end && !span->is_one_sided)
    return FALSE;
  return pen_text_width(labels->pen, font_inside(*box), without_prefix(span->name)) + 2 * PADDING >
         box->width;
}

/* Names the calls from `first` on that lie too close for a label each: "start, Put ×4". Returns the
 * index after them. */
static guint
label_cluster(Labels *labels, guint index, guint first, guint end, Box box)
{
  const Lane *lane = trace_lane(labels->layout->trace, index);
  const Font font = {.size = 6.5, .colour = INK, .halo = PAPER};
  g_autoptr(GString) text = g_string_new(NULL);
  Box next, last = box;
  guint i = first;

  for (int names = 0; i < end && names < CLUSTER_NAMES; i++) {
    const Span *span = lane_span(lane, i);
    guint count = span->repeats + 1;
    if (!is_short_call(labels, index, span, &next))
      continue;
    if (next.x > box.x + CLUSTER_WIDTH)
      break;
    for (last = next; i + 1 < end && lane_span(lane, i + 1)->name == span->name &&
                      is_short_call(labels, index, lane_span(lane, i + 1), &next);
         count += lane_span(lane, ++i)->repeats + 1)
      last = next;
    g_string_append_printf(text, "%s%s", names++ > 0 ? ", " : "", without_prefix(span->name));
    if (count > 1)
      g_string_append_printf(text, " ×%u", count);
  }
  try_label(labels, font, (Point){(box.x + last.x + last.width) / 2, box.y - 5}, PICTURE_WIDTH,
            text->str);
  return i;
}

static void
label_lane(Labels *labels, guint index)
{
  const Layout *layout = labels->layout;
  const Lane *lane = trace_lane(layout->trace, index);
  guint calls = 0;
  Box box;

  for (guint i = 0; i < lane->spans->len; i++) {
    const Span *span = lane_span(lane, i);
    calls += span_track(span) == TRACK_PROGRAM;
    if (span->kind != SPAN_WORK && layout_span(layout, index, span, &box))
      label_span(labels, span, box);
  }
  if (layout->scale < ROOMY_SCALE || calls > NAMED_CALL_LIMIT)
    return;
  for (guint i = 0; i < calls;)
    i = is_short_call(labels, index, lane_span(lane, i), &box)
            ? label_cluster(labels, index, i, calls, box)
            : i + 1;
}

/* In panels, the rank in the middle speaks for all. */
static void
label_panels(Labels *labels)
{
  const guint middle = labels->layout->trace->lanes->len / 2;
  const Lane *lane = trace_lane(labels->layout->trace, middle);
  Box box;

  for (guint i = 0; i < lane->spans->len; i++) {
    const Span *span = lane_span(lane, i);
    if (span->kind != SPAN_WORK && layout_span(labels->layout, middle, span, &box))
      label_span(labels, span, (Box){box.x, box.y - PANEL_LABEL / 2, box.width, PANEL_LABEL});
  }
}

/* ---- Packets ---- */

/* In a gap between two lanes that the arrow crosses, the nearest to its source first. */
static void
label_flight(Labels *labels, const Flight *flight)
{
  const Layout *layout = labels->layout;
  const FlightKind *kind = trace_flight_kind(layout->trace, flight->kind);
  const Font font = {.size = 6.5, .colour = kind->colour, .italic = TRUE, .halo = PAPER};
  const int source = trace_lane_of(layout->trace, flight->source);
  const int target = trace_lane_of(layout->trace, flight->target);
  const int step = target > source ? 1 : -1;
  Point from, to;

  if (source < 0 || target < 0)
    return;
  arrow_ends(layout, flight, &from, &to);
  for (int lane = source; lane != target; lane += step) {
    const double y =
        layout->plot.y + MAX(lane, lane + step) * layout->tracks[TRACK_PROGRAM].pitch - 2.5;
    const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    if (try_label(labels, font, (Point){x, y}, PICTURE_WIDTH, kind->label))
      return;
  }
}

/* ---- Findings ---- */

/* One that would hide another moves to its right. Where lanes are thin, repeats are only dots. */
static void
place_mark(Labels *labels, const Mark *mark)
{
  const Layout *layout = labels->layout;
  const Box row = layout_row(layout, trace_lane_of(layout->trace, mark->rank), TRACK_PROGRAM, 0);
  Point centre = {layout_x(layout, mark->time), row.y + row.height / 2};

  if (mark->is_repeat && layout->scale < ROOMY_SCALE) {
    const double size = CLAMP(0.6 * row.height, 1.5, 5);
    pen_fill(labels->pen, (Box){centre.x - size / 2, centre.y - size / 2, size, size},
             COLOUR_FINDING);
    return;
  }
  centre.x = fmax(centre.x, row.x + MARK_SIZE / 4);
  for (int moves = 0; moves < MARK_MOVES; moves++) {
    if (take_room(labels, (Box){centre.x - MARK_SIZE / 2, centre.y - MARK_SIZE / 2, MARK_SIZE,
                                MARK_SIZE})) {
      pen_mark(labels->pen, centre, mark->number, mark->is_note);
      return;
    }
    centre.x += MARK_SIZE + 1;
  }
}

static void
place_marks(Labels *labels, gboolean repeats)
{
  const Trace *trace = labels->layout->trace;

  for (guint i = 0; i < trace->marks->len; i++)
    if (trace_mark(trace, i)->is_repeat == repeats && trace_shows_mark(trace, trace_mark(trace, i)))
      place_mark(labels, trace_mark(trace, i));
}

void
draw_labels(Pen *pen, const Layout *layout)
{
  const Trace *trace = layout->trace;
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(Box));
  Labels labels = {pen, layout, taken};

  place_marks(&labels, TRUE);
  place_marks(&labels, FALSE);
  if (layout->in_panels)
    label_panels(&labels);
  for (guint i = 0; !layout->in_panels && i < trace->lanes->len; i++)
    label_lane(&labels, i);
  if (layout->scale >= ROOMY_SCALE && trace->flights->len <= NAMED_ARROW_LIMIT &&
      trace->flight_kinds->len > 1)
    for (guint i = 0; i < trace->flights->len; i++)
      label_flight(&labels, trace_flight(trace, i));
}
