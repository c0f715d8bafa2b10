/* A process for each rank, a thread for each row of its lane, and a flow for each packet. */
#include <json-glib/json-glib.h>

#include "sim/trace/export/export.h"

/* Ids order the processes and their threads. Rank r is process r + 1, as 0 is the idle task. */
#define ROWS_PER_TRACK 100000000
#define FINDING_THREAD 1
#define PACKET_THREAD 2
#define PATH_PROCESS(trace) ((trace)->ranks + 1)

/* JSON-GLib makes an object for each string, which would be most of the cost of a large trace. */
static gboolean
needs_no_escapes(const char *text)
{
  while (g_ascii_isprint(*text) && *text != '"' && *text != '\\')
    text++;
  return *text == '\0';
}

void
json_append_string(GString *json, const char *text)
{
  if (needs_no_escapes(text)) {
    g_string_append_c(g_string_append(g_string_append_c(json, '"'), text), '"');
    return;
  }

  g_autoptr(JsonNode) node = json_node_alloc();
  g_autofree char *quoted = json_to_string(json_node_init_string(node, text), FALSE);
  g_string_append(json, quoted);
}

/* Perfetto keeps whole nanoseconds. Rounding the ends, not the lengths, keeps slices nested. */
static gint64
nanoseconds(Time time)
{
  return (time + TIME_NS / 2) / TIME_NS;
}

static void
append_microseconds(GString *json, const char *name, gint64 ns)
{
  g_string_append_printf(json, ",\"%s\":%" G_GINT64_FORMAT ".%03d", name, ns / 1000,
                         (int) (ns % 1000));
}

/* Leaves the event's object open. */
static void
begin_event(GString *json, char phase, const char *name, int process, guint thread)
{
  g_string_append_printf(json, "%s\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%u,\"name\":",
                         json->str[json->len - 1] == '[' ? "" : ",", phase, process, thread);
  json_append_string(json, name);
}

static void
begin_slice(GString *json, const char *name, const char *category, int process, guint thread,
            Time start, Time end)
{
  begin_event(json, 'X', name, process, thread);
  g_string_append_printf(json, ",\"cat\":\"%s\"", category);
  append_microseconds(json, "ts", nanoseconds(start));
  append_microseconds(json, "dur", nanoseconds(end) - nanoseconds(start));
}

static void
append_name(GString *json, const char *what, int process, guint thread, const char *name)
{
  begin_event(json, 'M', what, process, thread);
  g_string_append(json, ",\"args\":{\"name\":");
  json_append_string(json, name);
  g_string_append(json, "}}");
}

static void
append_source(GString *json, const char *place)
{
  g_string_append(json, "\"source\":");
  if (place != NULL)
    json_append_string(json, place);
  else
    g_string_append(json, "null");
}

static guint
thread_of(Track track, guint row)
{
  return (track + 1) * ROWS_PER_TRACK + row;
}

static void
append_span(GString *json, const Trace *trace, const Span *span, int process)
{
  const char *continues = trace_span_continues(trace, span);

  begin_slice(json, span->name, track_names[span_track(span)], process,
              thread_of(span_track(span), span->row), span->start, span->end);
  g_string_append(json, ",\"args\":{");
  append_source(json, span->place);
  if (span->peer != NO_PEER)
    g_string_append_printf(json, ",\"peer\":%d", span->peer);
  if (span->bytes > 0)
    g_string_append_printf(json, ",\"bytes\":%" G_GUINT64_FORMAT, span->bytes);
  if (span->repeats > 0)
    g_string_append_printf(json, ",\"calls\":%u", span->repeats + 1);
  if (span->kind == SPAN_LOCK_SHARED || span->kind == SPAN_LOCK_EXCLUSIVE)
    g_string_append_printf(json, ",\"exclusive\":%s",
                           span->kind == SPAN_LOCK_EXCLUSIVE ? "true" : "false");
  if (continues != NULL)
    g_string_append_printf(json, ",\"continues\":\"%s the part shown\"", continues);
  g_string_append(json, span->unfinished ? ",\"unfinished\":true}}" : "}}");
}

static void
append_lane(GString *json, const Trace *trace, const Lane *lane)
{
  const int process = lane->rank + 1;
  g_autofree char *name = g_strdup_printf("rank %d", lane->rank);

  append_name(json, "process_name", process, 0, name);
  append_name(json, "thread_name", process, PACKET_THREAD, "packets");
  for (Track track = 0; track < TRACK_COUNT; track++)
    for (guint row = 0; row < lane->rows[track]; row++)
      append_name(json, "thread_name", process, thread_of(track, row), track_names[track]);
  for (guint i = 0; i < lane->spans->len; i++)
    append_span(json, trace, lane_span(lane, i), process);
}

/* A flow must begin and end in slices, so each end gets one of a nanosecond. */
static void
append_flight_end(GString *json, const Trace *trace, guint index, gboolean arrives)
{
  const Flight *flight = trace_flight(trace, index);
  const FlightKind *kind = trace_flight_kind(trace, flight->kind);
  const char *category = kind->is_control ? "control" : "data";
  const int rank = arrives ? flight->target : flight->source;
  const int peer = arrives ? flight->source : flight->target;
  const Time time = arrives ? flight->arrived : flight->sent;

  if (trace_lane_of(trace, rank) < 0)
    return;
  begin_slice(json, kind->label, category, rank + 1, PACKET_THREAD, time, time + TIME_NS);
  g_string_append_printf(json, ",\"args\":{\"%s\":%d,\"bytes\":%" G_GUINT64_FORMAT,
                         arrives ? "from" : "to", peer, flight->bytes);
  if (arrives && flight->waited > 0)
    append_microseconds(json, "waited for progress (us)", nanoseconds(flight->waited));
  g_string_append(json, "}}");

  if (trace_lane_of(trace, peer) < 0)
    return;
  begin_event(json, arrives ? 'f' : 's', kind->label, rank + 1, PACKET_THREAD);
  append_microseconds(json, "ts", nanoseconds(time));
  g_string_append_printf(json, ",\"cat\":\"%s\",\"id\":%u%s}", category, index + 1,
                         arrives ? ",\"bp\":\"e\"" : "");
}

static void
append_mark(GString *json, const Mark *mark)
{
  append_name(json, "thread_name", mark->rank + 1, FINDING_THREAD, "findings");
  begin_event(json, 'i', mark->rule, mark->rank + 1, FINDING_THREAD);
  append_microseconds(json, "ts", nanoseconds(mark->time));
  g_string_append(json, ",\"cat\":\"finding\",\"s\":\"t\",\"args\":{");
  append_source(json, mark->place);
  g_string_append(json, ",\"message\":");
  json_append_string(json, mark->text);
  g_string_append(json, "}}");
}

static void
append_path(GString *json, const Trace *trace)
{
  append_name(json, "process_name", PATH_PROCESS(trace), 0, "critical path");
  for (guint i = 0; i < trace->path->stretches->len; i++) {
    const Stretch *stretch = &g_array_index(trace->path->stretches, Stretch, i);
    if (stretch->end <= trace->from || stretch->start >= trace->to)
      continue;
    begin_slice(json, stretch->what, "critical path", PATH_PROCESS(trace), 1, stretch->start,
                stretch->end);
    g_string_append_printf(json, ",\"args\":{\"rank\":%d}}", stretch->rank);
  }
}

GBytes *
trace_to_perfetto(const Trace *trace)
{
  GString *json = g_string_new("{\"displayTimeUnit\":\"ns\",\"otherData\":{\"title\":");

  json_append_string(json, trace->title);
  g_string_append(json, "},\"traceEvents\":[");
  for (guint i = 0; i < trace->lanes->len; i++)
    append_lane(json, trace, trace_lane(trace, i));
  for (guint i = 0; i < trace->flights->len; i++) {
    append_flight_end(json, trace, i, FALSE);
    append_flight_end(json, trace, i, TRUE);
  }
  for (guint i = 0; i < trace->marks->len; i++)
    if (trace_shows_mark(trace, trace_mark(trace, i)))
      append_mark(json, trace_mark(trace, i));
  if (trace->path != NULL)
    append_path(json, trace);
  g_string_append(json, "\n]}\n");
  return g_string_free_to_bytes(json);
}
