#include "sim/trace/trace.h"

const char *const track_names[TRACK_COUNT] = {
    [TRACK_PROGRAM] = "program", [TRACK_WORK] = "MPI work",         [TRACK_THREAD] = "thread",
    [TRACK_NIC] = "NIC",         [TRACK_COLLECTIVE] = "collective", [TRACK_STEP] = "steps",
    [TRACK_ACCESS] = "access",   [TRACK_EXPOSURE] = "exposure",     [TRACK_LOCK] = "locks",
};

/* Hues of Okabe and Ito's palette. Kinds that share a track differ in lightness or hatching too, so
 * they stay apart for colour-blind readers and in grey. */
const SpanStyle span_styles[SPAN_KIND_COUNT] = {
    [SPAN_COMPUTE] = {"computation", TRACK_PROGRAM, 0x007A59, FALSE},
    [SPAN_WORK] = {"working in MPI", TRACK_WORK, 0x6DBDEC, FALSE},
    [SPAN_CALL] = {"waiting in MPI", TRACK_PROGRAM, 0xE2E2E2, FALSE},
    [SPAN_STUCK_CALL] = {"call that never returned", TRACK_PROGRAM, 0xF0A58C, TRUE},
    [SPAN_THREAD_WORK] = {"progress thread's work", TRACK_THREAD, 0x3F95C9, FALSE},
    [SPAN_NIC_WORK] = {"NIC's work", TRACK_NIC, 0x5CB8A5, FALSE},
    [SPAN_COLLECTIVE] = {"collective under way", TRACK_COLLECTIVE, 0xC9BCE6, FALSE},
    [SPAN_SEND_STEP] = {"send step", TRACK_STEP, 0xA592D4, FALSE},
    [SPAN_RECEIVE_STEP] = {"receive step", TRACK_STEP, 0xEDE8F7, FALSE},
    [SPAN_LOCAL_STEP] = {"local step", TRACK_STEP, 0x5F4B9B, FALSE},
    [SPAN_MAYBE_FENCE] = {"maybe in a fence epoch", TRACK_ACCESS, 0xE6D74A, TRUE},
    [SPAN_FENCE] = {"fence epoch", TRACK_ACCESS, 0xF3E765, FALSE},
    [SPAN_ACCESS] = {"access epoch (start)", TRACK_ACCESS, 0xF3D48B, FALSE},
    [SPAN_PASSIVE] = {"access epoch (lock)", TRACK_ACCESS, 0xF8EFD4, FALSE},
    [SPAN_EXPOSURE] = {"exposure epoch (post)", TRACK_EXPOSURE, 0xE3B1CD, FALSE},
    [SPAN_LOCK_WAIT] = {"waiting for a lock", TRACK_LOCK, 0xC9A98A, TRUE},
    [SPAN_LOCK_SHARED] = {"holding a shared lock", TRACK_LOCK, 0xF2B27F, FALSE},
    [SPAN_LOCK_EXCLUSIVE] = {"holding an exclusive lock", TRACK_LOCK, 0xB04A00, FALSE},
};

static void
lane_clear(gpointer lane)
{
  g_array_unref(((Lane *) lane)->spans);
}

Trace *
trace_new(int ranks)
{
  Trace *trace = g_new(Trace, 1);

  *trace = (Trace){.title = "",
                   .ranks = ranks,
                   .lanes = g_array_new(FALSE, FALSE, sizeof(Lane)),
                   .flights = g_array_new(FALSE, FALSE, sizeof(Flight)),
                   .flight_kinds = g_array_new(FALSE, FALSE, sizeof(FlightKind)),
                   .marks = g_array_new(FALSE, FALSE, sizeof(Mark)),
                   .choices = g_array_new(FALSE, FALSE, sizeof(Mark)),
                   .sites = g_array_new(FALSE, FALSE, sizeof(SiteTotals)),
                   .notes = g_ptr_array_new(),
                   .code = g_hash_table_new(NULL, NULL),
                   .texts = g_string_chunk_new(4096)};
  g_array_set_clear_func(trace->lanes, lane_clear);
  return trace;
}

void
trace_free(Trace *trace)
{
  g_array_unref(trace->lanes);
  g_array_unref(trace->flights);
  g_array_unref(trace->flight_kinds);
  g_array_unref(trace->marks);
  g_array_unref(trace->choices);
  g_array_unref(trace->sites);
  g_clear_pointer(&trace->path, critical_path_free);
  g_ptr_array_unref(trace->notes);
  g_hash_table_unref(trace->code);
  g_string_chunk_free(trace->texts);
  g_free(trace);
}

const char *
trace_text(Trace *trace, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *raw = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *valid = g_utf8_make_valid(raw, -1);
  g_autoptr(GString) text = g_string_sized_new(strlen(valid));
  /* XML and Cairo refuse some of what is valid UTF-8 but no character, such as U+FFFF. */
  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char(c))
    g_string_append_unichar(text, g_unichar_isprint(g_utf8_get_char(c)) ? g_utf8_get_char(c) : ' ');
  return g_string_chunk_insert_const(trace->texts, text->str);
}

static int
compare_ranks(gconstpointer a, gconstpointer b)
{
  return ((const Lane *) a)->rank - ((const Lane *) b)->rank;
}

int
trace_lane_of(const Trace *trace, int rank)
{
  guint index = 0;

  if (trace->lanes->len == (guint) trace->ranks)
    return rank;
  return g_array_binary_search(trace->lanes, &(Lane){.rank = rank}, compare_ranks, &index)
             ? (int) index
             : -1;
}

gboolean
trace_shows_mark(const Trace *trace, const Mark *mark)
{
  return mark->time >= trace->from && mark->time <= trace->to &&
         trace_lane_of(trace, mark->rank) >= 0;
}

const char *
trace_span_continues(const Trace *trace, const Span *span)
{
  if (span->start < trace->from)
    return span->end > trace->to ? "before and after" : "before";
  return span->end > trace->to ? "after" : NULL;
}

gboolean
trace_shows_failure(const Trace *trace)
{
  return trace->failed && trace->to == trace->duration;
}

Time
trace_horizon(const Trace *trace)
{
  const Time length = trace->to - trace->from;

  if (length == 0)
    return trace->to + TIME_US;
  return trace_shows_failure(trace) ? trace->to + length / 5 : trace->to;
}

const Span *
lane_call_around(const Lane *lane, const Span *work, guint *next)
{
  while (span_track(lane_span(lane, *next)) == TRACK_PROGRAM &&
         lane_span(lane, *next)->end <= work->start)
    ++*next;

  const Span *span = lane_span(lane, *next);
  return span_track(span) == TRACK_PROGRAM && span->start <= work->start ? span : NULL;
}

char *
span_label(const Span *span)
{
  if (span->repeats > 0)
    return g_strdup_printf("%s ×%u", span->name, span->repeats + 1);
  if (span->peer == NO_PEER || span_track(span) == TRACK_LOCK)
    return g_strdup(span->name);
  if (span_track(span) == TRACK_STEP)
    return g_strdup_printf("%s %s %d", span->name, span->kind == SPAN_SEND_STEP ? "to" : "from",
                           span->peer);
  return g_strdup_printf("%s (rank %d)", span->name, span->peer);
}
