#include "tools/plot/timeline/picture/layers.h"

#define LINE_HEIGHT 14.0
#define SAMPLE_WIDTH 20.0
#define TEXT_WIDTH (PICTURE_WIDTH - 2 * MARGIN)
#define FINDINGS_LISTED 4
#define NOTES_LISTED 3 /* for each finding */

static const Font legend_font = {.size = 8.5, .colour = INK};

/* ---- The legend ---- */

typedef struct {
  Pen *pen;
  Point next; /* the top left corner of the next entry */
} Legend;

static void
break_line(Legend *legend)
{
  if (legend->next.x > MARGIN)
    legend->next = (Point){MARGIN, legend->next.y + LINE_HEIGHT};
}

/* Writes the entry's text, and returns the box for its sample. */
static Box
add_entry(Legend *legend, const char *text)
{
  const double width = SAMPLE_WIDTH + 4 + pen_text_width(legend->pen, legend_font, text);

  if (legend->next.x + width > MARGIN + TEXT_WIDTH)
    break_line(legend);

  const Point corner = legend->next;
  pen_text(legend->pen, legend_font,
           (Point){corner.x + SAMPLE_WIDTH + 4, corner.y + LINE_HEIGHT / 2}, 0, text);
  legend->next.x += width + 14;
  return (Box){corner.x, corner.y + 2.5, SAMPLE_WIDTH, LINE_HEIGHT - 5};
}

/* The labels of the kinds that are drawn as this one is, which are several once the colours have
 * run out. NULL unless it is the first of them. */
static char *
labels_alike(const Trace *trace, guint index)
{
  const FlightKind *kind = trace_flight_kind(trace, index);
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < trace->flight_kinds->len; i++) {
    const FlightKind *other = trace_flight_kind(trace, i);
    if (other->is_control != kind->is_control || other->colour != kind->colour)
      continue;
    if (i < index)
      return NULL;
    g_string_append_printf(text, "%s%s", i > index ? " or " : "", other->label);
  }
  return g_strdup_printf("%s (%s)", text->str, kind->is_control ? "control" : "data");
}

static void
add_arrows(Legend *legend, const Trace *trace, gboolean control)
{
  for (guint i = 0; i < trace->flight_kinds->len; i++) {
    const FlightKind *kind = trace_flight_kind(trace, i);
    g_autofree char *text = kind->is_control == control ? labels_alike(trace, i) : NULL;
    if (text == NULL)
      continue;
    const Box box = add_entry(legend, text);
    const double y = box.y + box.height / 2;
    pen_arrow(legend->pen, (Point){box.x, y}, (Point){box.x + box.width, y}, kind, 1, 1);
  }
}

static void
add_bar(Legend *legend, const char *text, Colour colour)
{
  const Box box = add_entry(legend, text);
  pen_fill(legend->pen, (Box){box.x, box.y + 3, box.width, 3}, colour);
}

static double
draw_legend(Pen *pen, const Layout *layout, double top)
{
  Legend legend = {pen, {MARGIN, top}};

  for (SpanKind kind = 0; kind < SPAN_KIND_COUNT; kind++) {
    const SpanStyle *style = &span_styles[kind];
    const SpanStyle flat = {.colour = flat_colour(style)};
    if (layout->shows[kind])
      pen_span(pen, add_entry(&legend, style->legend), layout->shaded ? &flat : style);
  }
  if (layout->has_arrows) {
    add_arrows(&legend, layout->trace, FALSE);
    add_arrows(&legend, layout->trace, TRUE);
    if (traffic_has(layout->trace, TRAFFIC_WAITING))
      add_bar(&legend, "packet waiting for progress", COLOUR_PROGRESS_WAIT);
  }
  for (TrafficKind kind = 0; !layout->has_arrows && kind < TRAFFIC_KINDS; kind++)
    if (traffic_has(layout->trace, kind))
      pen_span(pen, add_entry(&legend, traffic_styles[kind].legend), &traffic_styles[kind]);
  if (layout->has_path)
    add_bar(&legend, "critical path", COLOUR_CRITICAL_PATH);
  if (trace_shows_failure(layout->trace)) {
    const Box box = add_entry(&legend, "the run ends");
    pen_fill(pen, (Box){box.x + box.width - 4, box.y, 1, box.height}, COLOUR_FINDING);
  }
  break_line(&legend);
  return legend.next.y;
}

/* ---- Findings and notes ---- */

static double
draw_finding_line(Pen *pen, const Trace *trace, const Mark *mark, double top)
{
  const char *slash = mark->place != NULL ? strrchr(mark->place, '/') : NULL;
  g_autoptr(GString) text = g_string_new(slash != NULL ? slash + 1 : mark->place);

  g_string_append_printf(text, "%s%s", mark->place != NULL ? ": " : "", mark->text);
  if (!mark->is_note)
    g_string_append_printf(text, " [%s]", mark->rule);
  if (!trace_shows_mark(trace, mark)) {
    g_autofree char *time = units_format_time(mark->time);
    g_string_append_printf(text, " (at %s, outside the part shown)", time);
  }
  pen_mark(pen, (Point){MARGIN + 6, top + 8}, mark->number, mark->is_note);
  return top + 4 +
         pen_paragraph(pen, legend_font, (Point){MARGIN + 17, top + 3}, TEXT_WIDTH - 17, text->str);
}

/* Returns where they end. */
static double
draw_findings(Pen *pen, const Trace *trace, double top, GString *notes)
{
  int findings = 0, lines = 0;

  for (guint i = 0; i < trace->marks->len; i++) {
    const Mark *mark = trace_mark(trace, i);
    if (mark->is_repeat)
      continue;
    lines = mark->number > findings ? 0 : lines + 1;
    findings = mark->number;
    if (findings <= FINDINGS_LISTED && lines <= NOTES_LISTED)
      top = draw_finding_line(pen, trace, mark, top);
  }
  if (findings > FINDINGS_LISTED)
    g_string_append_printf(notes, "Of %d findings, the first %d are listed. ", findings,
                           FINDINGS_LISTED);
  return top;
}

double
draw_caption(Pen *pen, const Layout *layout, double top)
{
  const Trace *trace = layout->trace;
  g_autoptr(GString) notes = g_string_new(NULL);

  top = draw_findings(pen, trace, draw_legend(pen, layout, top), notes);
  for (guint i = 0; i < trace->notes->len; i++)
    g_string_append_printf(notes, "%s ", (const char *) trace->notes->pdata[i]);
  if (trace->from <= trace->duration && (trace->from > 0 || trace->to < trace->duration))
    g_string_append(notes, "What ends in a point goes on beyond that. ");
  for (guint i = 0; i < layout->notes->len; i++)
    g_string_append_printf(notes, "%s ", (const char *) layout->notes->pdata[i]);
  if (notes->len == 0)
    return top;
  return top + 4 +
         pen_paragraph(pen, (Font){.size = 8, .colour = FAINT_INK}, (Point){MARGIN, top + 4},
                       TEXT_WIDTH, g_strchomp(notes->str));
}
