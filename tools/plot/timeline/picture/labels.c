#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

#define LEAST_FONT_SIZE 4.5
#define PADDING 1.5
/* With more packets than this, only the legend names their kinds. */
#define NAMED_ARROW_LIMIT 48
#define SAME_NAME_DISTANCE 22.0
#define NAMED_CALL_LIMIT 400
/* Short calls that are closer than this share a label. */
#define CLUSTER_GAP 10.0
#define CLUSTER_NAMES 4
#define SMALL_FONT_SIZE 6.5
#define PANEL_LABEL 14.0

typedef struct {
  guint kind;
  Point centre;
} ArrowLabel;

typedef struct {
  Pen *pen;
  const Layout *layout;
  Room *room;
  GArray *arrow_labels; /* of ArrowLabel */
} Labels;

static Box
box_for(const Labels *labels, Font font, Point centre, const char *text)
{
  const double width = pen_text_width(labels->pen, font, text) + 2 * PADDING;
  return (Box){centre.x - width / 2, centre.y - font.size / 2, width, font.size};
}

static void
write_in(const Labels *labels, Font font, Box box, const char *text)
{
  pen_text(labels->pen, font, (Point){box.x + box.width / 2, box.y + box.height / 2}, 0.5, text);
}

/* Between lanes. One that would stick out of the plot moves into it. */
static gboolean
try_label(Labels *labels, Font font, Point centre, const char *text)
{
  const Box plot = labels->layout->plot;
  Box box = box_for(labels, font, centre, text);

  box.x = fmax(plot.x - MARGIN, fmin(box.x, plot.x + plot.width + MARGIN - box.width));
  if (!room_take(labels->room, box))
    return FALSE;
  write_in(labels, font, box, text);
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

/* A call has two colours, so neither would do. */
static Colour
halo_of(const Layout *layout, const Span *span)
{
  const SpanStyle *style = &span_styles[span->kind];

  if (style->hatched || (layout->in_panels && span->kind == SPAN_CALL))
    return PAPER;
  return span->kind == SPAN_CALL ? 0 : style->colour;
}

/* FALSE if it has no room for any label. */
static gboolean
label_span(Labels *labels, const Span *span, Box box)
{
  Font font = {.size = fmin(0.68 * box.height, 8.5),
               .colour = ink_on(&span_styles[span->kind]),
               .halo = halo_of(labels->layout, span)};
  const Point centre = {box.x + box.width / 2, box.y + box.height / 2};

  if (font.size < LEAST_FONT_SIZE || box.width < 2 * font.size)
    return FALSE;

  g_autofree char *whole = span_label(span);
  g_autofree char *brief = abbreviation(span);
  const char *texts[] = {whole, span_track(span) == TRACK_STEP ? brief : span->name, brief};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    Box place = box_for(labels, font, centre, texts[i]);
    const double slack = (box.width - place.width) / 2;
    const int crossings = slack >= 0 ? room_take_near(labels->room, &place, slack) : -1;
    if (crossings < 0)
      continue;
    if (crossings > 0 && font.halo == 0)
      font.halo = PAPER;
    write_in(labels, font, place, texts[i]);
    return TRUE;
  }
  return FALSE;
}

/* ---- Calls that are too short to hold their names ---- */

typedef struct {
  const char *names[CLUSTER_NAMES]; /* in the order of their first calls */
  guint counts[CLUSTER_NAMES];
  int length;
  gboolean has_more;
  Box box; /* around the calls */
} Cluster;

static void
cluster_add(Cluster *cluster, const Span *span, Box box)
{
  int i = 0;

  if (cluster->length == 0)
    cluster->box = box;
  cluster->box.width = box.x + box.width - cluster->box.x;
  while (i < cluster->length && !g_str_equal(cluster->names[i], span->name))
    i++;
  if (i == CLUSTER_NAMES) {
    cluster->has_more = TRUE;
    return;
  }
  cluster->names[i] = span->name;
  cluster->counts[i] += span->repeats + 1;
  cluster->length = MAX(cluster->length, i + 1);
}

/* "start, Put ×4", over a rule that spans those calls. Empties the cluster. */
static void
label_cluster(Labels *labels, Cluster *cluster)
{
  const Font font = {.size = SMALL_FONT_SIZE, .colour = INK, .halo = PAPER};
  const Box box = cluster->box;
  g_autoptr(GString) text = g_string_new(NULL);

  for (int i = 0; i < cluster->length; i++) {
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", without_prefix(cluster->names[i]));
    if (cluster->counts[i] > 1)
      g_string_append_printf(text, " ×%u", cluster->counts[i]);
  }
  if (cluster->has_more)
    g_string_append(text, ", …");
  if (text->len > 0 &&
      try_label(labels, font, (Point){box.x + box.width / 2, box.y - 7}, text->str))
    pen_fill(labels->pen, (Box){box.x - 0.5, box.y - 2.8, box.width + 1, 1}, FAINT_INK);
  *cluster = (Cluster){0};
}

/* Queries are not worth the room. */
static gboolean
deserves_name(const Span *span)
{
  return span->kind == SPAN_STUCK_CALL ||
         (span->kind == SPAN_CALL && (span->start < span->end || span->communicates));
}

static void
label_lane(Labels *labels, guint index)
{
  const Layout *layout = labels->layout;
  const Lane *lane = trace_lane(layout->trace, index);
  const gboolean names_short_calls =
      layout->scale >= ROOMY_SCALE &&
      (lane->spans->len <= NAMED_CALL_LIMIT ||
       span_track(lane_span(lane, NAMED_CALL_LIMIT)) != TRACK_PROGRAM);
  Cluster cluster = {0};
  Box box;

  for (guint i = 0; i < lane->spans->len; i++) {
    const Span *span = lane_span(lane, i);
    if (span->kind == SPAN_WORK || !layout_span(layout, index, span, &box) ||
        label_span(labels, span, box) || !names_short_calls || !deserves_name(span))
      continue;
    if (box.x > cluster.box.x + cluster.box.width + CLUSTER_GAP)
      label_cluster(labels, &cluster);
    cluster_add(&cluster, span, box);
  }
  label_cluster(labels, &cluster);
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

/* Whether a label nearby already names an arrow of this kind. */
static gboolean
is_named_near(const Labels *labels, ArrowLabel wish)
{
  for (guint i = 0; i < labels->arrow_labels->len; i++) {
    const ArrowLabel *label = &g_array_index(labels->arrow_labels, ArrowLabel, i);
    if (label->kind == wish.kind && hypot(label->centre.x - wish.centre.x,
                                          label->centre.y - wish.centre.y) < SAME_NAME_DISTANCE)
      return TRUE;
  }
  return FALSE;
}

/* In a gap between two lanes that the arrow crosses, the nearest to its source first. */
static void
label_flight(Labels *labels, const Flight *flight)
{
  const Layout *layout = labels->layout;
  const FlightKind *kind = trace_flight_kind(layout->trace, flight->kind);
  const Font font = {
      .size = SMALL_FONT_SIZE, .colour = kind->colour, .italic = TRUE, .halo = PAPER};
  const int source = trace_lane_of(layout->trace, flight->source);
  const int target = trace_lane_of(layout->trace, flight->target);
  const int step = target > source ? 1 : -1;
  const double line_height = SMALL_FONT_SIZE + 2;
  const int lines = MAX(1, (int) (layout->gap / line_height) - 1);
  Point from, to;

  if (source < 0 || target < 0 || g_str_equal(kind->label, SET_UP_LABEL))
    return;
  arrow_ends(layout, flight, &from, &to);
  for (int lane = source; lane != target; lane += step)
    for (int line = 0; line < lines; line++) {
      const double top = layout_lane_top(layout, MAX(lane, lane + step)) - layout->gap / 2;
      const double y = top + ((lines / 2 + line) % lines + 0.6) * line_height;
      const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
      const ArrowLabel label = {flight->kind, {x, y}};
      if (is_named_near(labels, label))
        return;
      if (x >= layout->plot.x && x <= layout->plot.x + layout->plot.width &&
          try_label(labels, font, label.centre, kind->label)) {
        g_array_append_val(labels->arrow_labels, label);
        return;
      }
    }
}

static guint
count_named_flights(const Trace *trace)
{
  guint count = 0;

  for (guint i = 0; i < trace->flights->len; i++)
    count +=
        !g_str_equal(trace_flight_kind(trace, trace_flight(trace, i)->kind)->label, SET_UP_LABEL);
  return count;
}

void
draw_labels(Pen *pen, const Layout *layout, Room *room)
{
  const Trace *trace = layout->trace;
  g_autoptr(GArray) arrow_labels = g_array_new(FALSE, FALSE, sizeof(ArrowLabel));
  Labels labels = {pen, layout, room, arrow_labels};

  if (layout->in_panels)
    label_panels(&labels);
  for (guint i = 0; !layout->in_panels && i < trace->lanes->len; i++)
    label_lane(&labels, i);
  if (layout->scale >= ROOMY_SCALE && layout->has_arrows && trace->flight_kinds->len > 1 &&
      count_named_flights(trace) <= NAMED_ARROW_LIMIT)
    for (guint i = 0; i < trace->flights->len; i++)
      label_flight(&labels, trace_flight(trace, i));
}
