/* A container for each rank, with one inside it for each row of its lane. Spans are states,
 * packets are links and findings are events. */
#include "sim/base/sorting.h"
#include "sim/trace/export/export.h"

typedef enum {
  PAJE_CONTAINER_TYPE,
  PAJE_STATE_TYPE,
  PAJE_EVENT_TYPE,
  PAJE_LINK_TYPE,
  PAJE_CREATE,
  PAJE_DESTROY,
  PAJE_PUSH,
  PAJE_POP,
  PAJE_START_LINK,
  PAJE_END_LINK,
  PAJE_EVENT,
  PAJE_LINE_KINDS,
} LineKind;

static const struct {
  const char *name, *fields;
} definitions[PAJE_LINE_KINDS] = {
    [PAJE_CONTAINER_TYPE] = {"PajeDefineContainerType", "Alias Type Name"},
    [PAJE_STATE_TYPE] = {"PajeDefineStateType", "Alias Type Name"},
    [PAJE_EVENT_TYPE] = {"PajeDefineEventType", "Alias Type Name"},
    [PAJE_LINK_TYPE] = {"PajeDefineLinkType",
                        "Alias Type StartContainerType EndContainerType Name"},
    [PAJE_CREATE] = {"PajeCreateContainer", "Time Alias Type Container Name"},
    [PAJE_DESTROY] = {"PajeDestroyContainer", "Time Type Name"},
    [PAJE_PUSH] = {"PajePushState", "Time Type Container Value"},
    [PAJE_POP] = {"PajePopState", "Time Type Container"},
    [PAJE_START_LINK] = {"PajeStartLink", "Time Type Container Value StartContainer Key"},
    [PAJE_END_LINK] = {"PajeEndLink", "Time Type Container Value EndContainer Key"},
    [PAJE_EVENT] = {"PajeNewEvent", "Time Type Container Value"},
};

/* A line that must take its place in the order of time. */
typedef struct {
  Time time;
  gconstpointer subject; /* a Span, a Flight or a Mark */
  int rank;
  LineKind kind;
} Line;

/* The format has no escapes, so a double quote becomes a typographic one. */
static void
append_quoted(GString *paje, const char *text)
{
  g_autoptr(GString) safe = g_string_new(text);

  g_string_replace(safe, "\"", "”", 0);
  g_string_append_printf(paje, " \"%s\"", safe->str);
}

static void
begin_line(GString *paje, LineKind kind, Time time)
{
  g_string_append_printf(paje, "\n%d %" G_GINT64_FORMAT ".%012" G_GINT64_FORMAT, kind,
                         time / TIME_S, time % TIME_S);
}

static void
append_definitions(GString *paje)
{
  for (LineKind kind = 0; kind < PAJE_LINE_KINDS; kind++) {
    g_auto(GStrv) fields = g_strsplit(definitions[kind].fields, " ", -1);
    g_string_append_printf(paje, "%%EventDef %s %d\n", definitions[kind].name, kind);
    for (char **field = fields; *field != NULL; field++)
      g_string_append_printf(paje, "%% %s %s\n", *field,
                             g_str_equal(*field, "Time") ? "date" : "string");
    g_string_append(paje, "%EndEventDef\n");
  }
  g_string_append_printf(paje, "%d RUN 0 Run\n%d RANK RUN Rank\n%d ROW RANK Row",
                         PAJE_CONTAINER_TYPE, PAJE_CONTAINER_TYPE, PAJE_CONTAINER_TYPE);
  for (Track track = 0; track < TRACK_COUNT; track++)
    g_string_append_printf(paje, "\n%d T%d ROW \"%s\"", PAJE_STATE_TYPE, track, track_names[track]);
  g_string_append_printf(paje, "\n%d FINDING RANK finding", PAJE_EVENT_TYPE);
  g_string_append_printf(paje, "\n%d DATA RUN RANK RANK data\n%d CONTROL RUN RANK RANK control",
                         PAJE_LINK_TYPE, PAJE_LINK_TYPE);
}

static void
append_containers(GString *paje, const Lane *lane)
{
  const int rank = lane->rank;

  begin_line(paje, PAJE_CREATE, 0);
  g_string_append_printf(paje, " r%d RANK run \"rank %d\"", rank, rank);
  for (Track track = 0; track < TRACK_COUNT; track++)
    for (guint row = 0; row < lane->rows[track]; row++) {
      begin_line(paje, PAJE_CREATE, 0);
      g_string_append_printf(paje, " r%d.%d.%u ROW r%d \"rank %d %s", rank, track, row, rank, rank,
                             track_names[track]);
      if (row > 0)
        g_string_append_printf(paje, " %u", row + 1);
      g_string_append_c(paje, '"');
    }
}

static void
add_line(GArray *lines, LineKind kind, Time time, int rank, gconstpointer subject)
{
  const Line line = {time, subject, rank, kind};
  g_array_append_val(lines, line);
}

static int
compare_lines(gconstpointer a, gconstpointer b)
{
  const Time first = ((const Line *) a)->time, second = ((const Line *) b)->time;
  return COMPARE(first, second);
}

/* The sort is stable, so a state still ends before the next of its row begins. */
static GArray *
lines_in_order(const Trace *trace)
{
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));

  for (guint i = 0; i < trace->lanes->len; i++) {
    const Lane *lane = trace_lane(trace, i);
    for (guint j = 0; j < lane->spans->len; j++) {
      add_line(lines, PAJE_PUSH, lane_span(lane, j)->start, lane->rank, lane_span(lane, j));
      add_line(lines, PAJE_POP, lane_span(lane, j)->end, lane->rank, lane_span(lane, j));
    }
  }
  for (guint i = 0; i < trace->flights->len; i++) {
    const Flight *flight = trace_flight(trace, i);
    if (trace_lane_of(trace, flight->source) < 0 || trace_lane_of(trace, flight->target) < 0)
      continue;
    add_line(lines, PAJE_START_LINK, flight->sent, flight->source, flight);
    add_line(lines, PAJE_END_LINK, flight->arrived, flight->target, flight);
  }
  for (guint i = 0; i < trace->marks->len; i++) {
    const Mark *mark = trace_mark(trace, i);
    if (trace_shows_mark(trace, mark))
      add_line(lines, PAJE_EVENT, mark->time, mark->rank, mark);
  }
  g_array_sort(lines, compare_lines);
  return lines;
}

static void
append_line(GString *paje, const Trace *trace, const Line *line)
{
  begin_line(paje, line->kind, line->time);
  if (line->kind == PAJE_PUSH || line->kind == PAJE_POP) {
    const Span *span = line->subject;
    g_string_append_printf(paje, " T%d r%d.%d.%u", span_track(span), line->rank, span_track(span),
                           span->row);
    const char *continues = trace_span_continues(trace, span);
    g_autofree char *marked =
        continues != NULL
            ? g_strdup_printf("%s (continues %s the part shown)", span->name, continues)
            : NULL;
    if (line->kind == PAJE_PUSH)
      append_quoted(paje, marked != NULL ? marked : span->name);
  } else if (line->kind == PAJE_EVENT) {
    g_string_append_printf(paje, " FINDING r%d %s", line->rank,
                           ((const Mark *) line->subject)->rule);
  } else {
    const Flight *flight = line->subject;
    const FlightKind *kind = trace_flight_kind(trace, flight->kind);
    g_string_append_printf(paje, " %s run \"%s\" r%d %td", kind->is_control ? "CONTROL" : "DATA",
                           kind->label, line->rank, flight - trace_flight(trace, 0));
  }
}

GBytes *
trace_to_paje(const Trace *trace)
{
  GString *paje = g_string_new(NULL);
  g_autoptr(GArray) lines = lines_in_order(trace);
  const Time last = lines->len > 0 ? g_array_index(lines, Line, lines->len - 1).time : 0;

  append_definitions(paje);
  begin_line(paje, PAJE_CREATE, 0);
  g_string_append(paje, " run RUN 0");
  append_quoted(paje, trace->title);
  for (guint i = 0; i < trace->lanes->len; i++)
    append_containers(paje, trace_lane(trace, i));
  for (guint i = 0; i < lines->len; i++)
    append_line(paje, trace, &g_array_index(lines, Line, i));
  begin_line(paje, PAJE_DESTROY, MAX(last, trace->to));
  g_string_append(paje, " RUN run\n");
  return g_string_free_to_bytes(paje);
}
