/* viewer/trace.js describes the JSON that this writes. */
#include "tools/plot/timeline/html.h"

#include "sim/trace/export/export.h"

/* Spans and packets; a page of this many is about 20 MB. */
#define ITEM_LIMIT 500000

static const guint8 viewer[] = {
#include "viewer.inc"
    0};

typedef struct {
  const Trace *trace;
  GString *json;
  GPtrArray *texts;
  GHashTable *text_numbers; /* from text to its index, plus one */
  gboolean omits[TRACK_COUNT], omits_flights;
  GPtrArray *notes;
} Page;

static void
omit_track(Page *page, Track track, guint64 *items, const char *note)
{
  guint64 count = 0;

  for (guint i = 0; *items > ITEM_LIMIT && i < page->trace->lanes->len; i++) {
    const Lane *lane = trace_lane(page->trace, i);
    for (guint j = 0; j < lane->spans->len; j++)
      count += span_track(lane_span(lane, j)) == track;
  }
  if (count == 0)
    return;
  page->omits[track] = TRUE;
  *items -= count;
  g_ptr_array_add(page->notes, (gpointer) note);
}

/* The finest detail goes first. Calls, collectives, epochs and locks always stay. */
static void
choose_contents(Page *page)
{
  const Trace *trace = page->trace;
  guint64 items = trace->flights->len;

  for (guint i = 0; i < trace->lanes->len; i++)
    items += trace_lane(trace, i)->spans->len;
  omit_track(page, TRACK_STEP, &items, "The steps of collectives are left out.");
  omit_track(page, TRACK_THREAD, &items, "The progress thread's work is left out.");
  omit_track(page, TRACK_NIC, &items, "The NIC's work is left out.");
  omit_track(page, TRACK_WORK, &items, "Working in MPI is not told from waiting.");
  page->omits_flights = items > ITEM_LIMIT && trace->flights->len > 0;
  if (page->omits_flights)
    g_ptr_array_add(page->notes, "Packets are left out.");
  if (page->notes->len > trace->notes->len)
    g_ptr_array_add(page->notes, "There is too much for one page: choose a part with "
                                 "--timeline-ranks, --timeline-from and --timeline-to.");
}

static int
text_index(Page *page, const char *text)
{
  if (text == NULL)
    return -1;

  int number = GPOINTER_TO_INT(g_hash_table_lookup(page->text_numbers, text));
  if (number == 0) {
    g_ptr_array_add(page->texts, g_strdup(text));
    number = (int) page->texts->len;
    g_hash_table_insert(page->text_numbers, page->texts->pdata[number - 1],
                        GINT_TO_POINTER(number));
  }
  return number - 1;
}

/* Starts an element of the array that is open. */
static GString *
next_element(GString *json)
{
  return json->str[json->len - 1] == '[' ? json : g_string_append_c(json, ',');
}

#define APPEND_ROW(json, ...)                                                                      \
  append_row(json, (const gint64[]){__VA_ARGS__}, G_N_ELEMENTS(((const gint64[]){__VA_ARGS__})))

static void
append_row(GString *json, const gint64 *numbers, gsize count)
{
  g_string_append_c(next_element(json), '[');
  for (gsize i = 0; i < count; i++)
    g_string_append_printf(next_element(json), "%" G_GINT64_FORMAT, numbers[i]);
  g_string_append_c(json, ']');
}

static void
append_texts(GString *json, const char *name, const char *const *texts, guint count)
{
  g_string_append_printf(json, ",\n\"%s\":[", name);
  for (guint i = 0; i < count; i++)
    json_append_string(next_element(json), texts[i]);
  g_string_append_c(json, ']');
}

static void
append_styles(Page *page)
{
  const Trace *trace = page->trace;

  append_texts(page->json, "tracks", track_names, TRACK_COUNT);
  g_string_append_printf(page->json, ",\n\"colours\":{\"wait\":%d,\"path\":%d,\"finding\":%d}",
                         COLOUR_PROGRESS_WAIT, COLOUR_CRITICAL_PATH, COLOUR_FINDING);
  g_string_append(page->json, ",\n\"spanKinds\":[");
  for (const SpanStyle *style = span_styles; style < span_styles + SPAN_KIND_COUNT; style++) {
    const int legend = text_index(page, style->legend);
    APPEND_ROW(page->json, legend, style->track, style->colour, style->hatched);
  }
  g_string_append(page->json, "],\n\"flightKinds\":[");
  for (guint i = 0; !page->omits_flights && i < trace->flight_kinds->len; i++) {
    const FlightKind *kind = trace_flight_kind(trace, i);
    const int label = text_index(page, kind->label);
    APPEND_ROW(page->json, label, kind->is_control, kind->colour);
  }
  g_string_append_c(page->json, ']');
}

static void
append_lane(Page *page, const Lane *lane)
{
  g_string_append_printf(next_element(page->json), "\n{\"rank\":%d,\"seat\":%d,\"spans\":[",
                         lane->rank, text_index(page, lane->seat));
  for (guint i = 0; i < lane->spans->len; i++) {
    const Span *span = lane_span(lane, i);
    if (page->omits[span_track(span)])
      continue;
    g_autofree char *text = span_label(span);
    const int label = text_index(page, text), place = text_index(page, span->place);
    const int code = text_index(page, g_hash_table_lookup(page->trace->code, span->place));
    APPEND_ROW(page->json, span->start, span->end - span->start, span->kind, span->row, label,
               place, code, (gint64) span->bytes, span->unfinished, span->opened,
               (gint64) span->closed - span->opened);
  }
  g_string_append(page->json, "]}");
}

static void
append_events(Page *page)
{
  const Trace *trace = page->trace;

  g_string_append(page->json, ",\n\"lanes\":[");
  for (guint i = 0; i < trace->lanes->len; i++)
    append_lane(page, trace_lane(trace, i));
  g_string_append(page->json, "],\n\"flights\":[");
  for (guint i = 0; !page->omits_flights && i < trace->flights->len; i++) {
    const Flight *flight = trace_flight(trace, i);
    APPEND_ROW(page->json, flight->sent, flight->arrived - flight->sent, flight->waited,
               flight->source, flight->target, flight->kind, (gint64) flight->bytes);
  }
  g_string_append_c(page->json, ']');
}

static void
append_marks(Page *page, const char *name, const GArray *marks)
{
  g_string_append_printf(page->json, ",\n\"%s\":[", name);
  for (guint i = 0; i < marks->len; i++) {
    const Mark *mark = &g_array_index(marks, Mark, i);
    const int rule = text_index(page, mark->rule), place = text_index(page, mark->place);
    const int text = text_index(page, mark->text), remedy = text_index(page, mark->remedy);
    const int code = text_index(page, g_hash_table_lookup(page->trace->code, mark->place));
    APPEND_ROW(page->json, mark->time, mark->rank, mark->number, mark->is_note, mark->is_repeat,
               rule, place, text, code, remedy);
  }
  g_string_append_c(page->json, ']');
}

static void
append_profile(Page *page)
{
  g_string_append(page->json, ",\n\"sites\":[");
  for (guint i = 0; i < page->trace->sites->len; i++) {
    const SiteTotals *site = &g_array_index(page->trace->sites, SiteTotals, i);
    const int call = text_index(page, site->call), place = text_index(page, site->place);
    g_string_append_printf(next_element(page->json), "[%d,%d,%" G_GUINT64_FORMAT ",%.0f,%.0f,%d]",
                           call, place, site->calls, site->time, site->wait, site->waited_for);
  }
  g_string_append_c(page->json, ']');
}

static void
append_path(Page *page)
{
  const CriticalPath *path = page->trace->path;

  g_string_append(page->json, ",\n\"parts\":[");
  for (PathPart part = 0; path != NULL && part < PART_COUNT; part++) {
    const int words = text_index(page, part_names[part].words);
    APPEND_ROW(page->json, words, path->parts[part]);
  }
  g_string_append(page->json, "],\n\"path\":[");
  for (guint i = 0; path != NULL && i < path->stretches->len; i++) {
    const Stretch *stretch = &g_array_index(path->stretches, Stretch, i);
    const int what = text_index(page, stretch->what);
    if (stretch->end >= page->trace->from && stretch->start <= page->trace->to)
      APPEND_ROW(page->json, stretch->start, stretch->end, stretch->rank, stretch->target, what);
  }
  g_string_append_c(page->json, ']');
}

static void
append_trace(Page *page)
{
  const Trace *trace = page->trace;

  g_string_append_printf(page->json,
                         "{\"from\":%" G_GINT64_FORMAT ",\"to\":%" G_GINT64_FORMAT
                         ",\"horizon\":%" G_GINT64_FORMAT ",\"showsFailure\":%d,\"title\":",
                         trace->from, trace->to, trace_horizon(trace), trace_shows_failure(trace));
  json_append_string(page->json, trace->title);
  append_texts(page->json, "notes", (const char *const *) page->notes->pdata, page->notes->len);
  append_styles(page);
  append_events(page);
  append_marks(page, "marks", trace->marks);
  append_marks(page, "choices", trace->choices);
  append_profile(page);
  append_path(page);
  append_texts(page->json, "texts", (const char *const *) page->texts->pdata, page->texts->len);
  g_string_append_c(page->json, '}');
}

GBytes *
trace_to_html(const Trace *trace)
{
  g_autoptr(GString) json = g_string_new(NULL);
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) text_numbers = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) notes = g_ptr_array_copy(trace->notes, NULL, NULL);
  Page page = {
      .trace = trace, .json = json, .texts = texts, .text_numbers = text_numbers, .notes = notes};
  GString *html = g_string_new((const char *) viewer);

  choose_contents(&page);
  append_trace(&page);
  /* No text of the user's may close the script element that holds it. */
  g_string_replace(json, "<", "\\u003c", 0);
  g_string_replace(html, "\"TRACE\"", json->str, 1);
  return g_string_free_to_bytes(html);
}
