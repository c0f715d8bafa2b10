#include "sim/trace/record/sketch.h"

#include "sim/trace/record/parts.h"

static void
add_lanes(Trace *trace, const GArray *chosen)
{
  g_autofree guint8 *is_chosen = g_new0(guint8, trace->ranks);

  for (guint i = 0; chosen != NULL && i < chosen->len; i++)
    if (g_array_index(chosen, gint64, i) < trace->ranks)
      is_chosen[g_array_index(chosen, gint64, i)] = TRUE;
  for (int rank = 0; rank < trace->ranks; rank++)
    if (chosen == NULL || is_chosen[rank]) {
      const Lane lane = {.rank = rank, .spans = g_array_new(FALSE, FALSE, sizeof(Span))};
      g_array_append_val(trace->lanes, lane);
    }
}

Sketch *
sketch_new(int ranks, const Selection *selection)
{
  Sketch *sketch = g_new(Sketch, 1);

  *sketch = (Sketch){.trace = trace_new(ranks),
                     .selection = *selection,
                     .flight_ids = g_array_new(FALSE, FALSE, sizeof(EventId)),
                     .places = g_hash_table_new(NULL, NULL),
                     .windows = g_hash_table_new(NULL, NULL),
                     .calls = g_new0(const char *, ranks),
                     .window_calls = g_hash_table_new(NULL, NULL),
                     .findings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .marked = g_hash_table_new(NULL, NULL)};
  add_lanes(sketch->trace, selection->ranks);
  sketch->ranks = g_new0(RankSketch, sketch->trace->lanes->len);
  for (guint i = 0; i < sketch->trace->lanes->len; i++)
    sketch->ranks[i].spans = trace_lane(sketch->trace, i)->spans;
  return sketch;
}

static void
free_ranks(Sketch *sketch)
{
  for (guint i = 0; i < sketch->trace->lanes->len; i++) {
    RankSketch *rank = &sketch->ranks[i];
    g_queue_clear_full(&rank->open, g_free);
    g_queue_clear_full(&rank->open_steps, g_free);
    g_clear_pointer(&rank->places, g_hash_table_unref);
    g_clear_pointer(&rank->windows, g_hash_table_unref);
  }
  g_clear_pointer(&sketch->ranks, g_free);
}

void
sketch_free(Sketch *sketch)
{
  if (sketch->trace != NULL) {
    free_ranks(sketch);
    trace_free(sketch->trace);
  }
  g_array_unref(sketch->flight_ids);
  g_hash_table_unref(sketch->places);
  g_hash_table_unref(sketch->windows);
  g_free(sketch->calls);
  g_hash_table_unref(sketch->window_calls);
  g_hash_table_unref(sketch->findings);
  g_hash_table_unref(sketch->marked);
  g_free(sketch);
}

/* ---- From start to end ---- */

static void
note_window_calls(Sketch *sketch, const Event *event)
{
  const char **call = &sketch->calls[event->rank];

  if (event->kind == EVENT_CALL_BEGIN)
    *call = event->call.name;
  else if (event->kind == EVENT_SCHEDULE && *call != NULL && strstr(*call, "_Win_") != NULL)
    g_hash_table_insert(sketch->window_calls, GSIZE_TO_POINTER(event->op),
                        g_str_equal(*call, "MPI_Win_fence") ? "fence" : SET_UP_LABEL);
}

void
sketch_add(Sketch *sketch, const Event *event, Time waited)
{
  if (sketch->trace == NULL)
    return;
  sketch->order++;
  if (event->kind == EVENT_FINDING) {
    marks_add(sketch, event);
    return;
  }
  if (event->kind == EVENT_PACKET) {
    sketch->last_change = MAX(sketch->last_change, event->time);
    flights_add(sketch, event);
    return;
  }
  note_window_calls(sketch, event);
  if (event->kind == EVENT_WORK && event->work.kind == WORK_RECEIVE)
    flights_serve(sketch, event, waited);

  RankSketch *rank = sketch_rank(sketch, event->rank);
  if (rank != NULL) {
    activity_add(sketch, rank, event);
    epochs_add(sketch, rank, event);
  }
}

void
sketch_restart(Sketch *sketch, Time origin)
{
  sketch->origin = origin;
  sketch->stopped = FALSE;
  g_array_set_size(sketch->trace->flights, 0);
  g_array_set_size(sketch->flight_ids, 0);
  for (guint i = 0; i < sketch->trace->lanes->len; i++) {
    RankSketch *rank = &sketch->ranks[i];
    g_array_set_size(rank->spans, 0);
    rank->last_poll = 0;
    memset(rank->last_work, 0, sizeof rank->last_work);
    rank->free_since = origin;
  }
}

/* Ranks spin for long before that counts as a deadlock, which would squeeze its cause to nothing.
 */
static void
leave_out_spinning(Sketch *sketch)
{
  Trace *trace = sketch->trace;
  const Time eventful = sketch->last_change - sketch->origin - trace->from;

  if (eventful <= 0 || trace->to - trace->from < 2 * eventful)
    return;
  trace->to = trace->from + eventful + eventful / 4;
  g_ptr_array_add(trace->notes, "Later, ranks only poll or wait.");
  for (guint i = 0; i < trace->marks->len; i++) {
    Mark *mark = &g_array_index(trace->marks, Mark, i);
    mark->time = MIN(mark->time, sketch->origin + trace->to);
  }
}

static void
keep_open_spans(Sketch *sketch, RankSketch *rank, const GQueue *open, Time end, gboolean failed)
{
  for (const GList *link = open->head; link != NULL; link = link->next) {
    Span span = ((const OpenSpan *) link->data)->span;
    span.end = end;
    span.unfinished = failed;
    sketch_keep(sketch, rank, span);
  }
}

void
sketch_stop(Sketch *sketch, Time end, gboolean failed)
{
  Trace *trace = sketch->trace;

  for (guint i = 0; i < trace->lanes->len; i++) {
    RankSketch *rank = &sketch->ranks[i];
    activity_stop(sketch, rank, end, failed);
    keep_open_spans(sketch, rank, &rank->open, end, failed);
    keep_open_spans(sketch, rank, &rank->open_steps, end, failed);
  }
  sketch->stopped = TRUE;
  trace->failed = failed;
  trace->duration = end - sketch->origin;
  trace->from = sketch->selection.from;
  trace->to = MAX(trace->from, MIN(sketch->selection.to, trace->duration));
  if (failed && sketch->selection.to == TIME_LIMIT)
    leave_out_spinning(sketch);
}

static void
drop_later_spans(GArray *spans, Time to)
{
  guint kept = 0;

  for (guint i = 0; i < spans->len; i++) {
    Span span = g_array_index(spans, Span, i);
    if (span.start <= to)
      g_array_index(spans, Span, kept++) = span;
  }
  g_array_set_size(spans, kept);
}

static void
note_selection(Trace *trace)
{
  g_autofree char *duration = units_format_time(trace->duration);
  g_autofree char *from = units_format_time(trace->from);
  g_autofree char *to = units_format_time(trace->to);

  if (trace->lanes->len < (guint) trace->ranks)
    g_ptr_array_add(trace->notes, (gpointer) trace_text(trace, "Shows %u of the %d ranks.",
                                                        trace->lanes->len, trace->ranks));
  if (trace->from > trace->duration)
    g_ptr_array_add(trace->notes, (gpointer) trace_text(trace, "The run ended at %s, before %s.",
                                                        duration, from));
  else if (trace->from > 0 || trace->to < trace->duration)
    g_ptr_array_add(trace->notes, (gpointer) trace_text(trace, "Shows %s to %s of a run of %s.",
                                                        from, to, duration));
}

Trace *
sketch_finish(Sketch *sketch)
{
  Trace *trace = sketch->trace;

  free_ranks(sketch);
  for (guint i = 0; i < trace->lanes->len; i++) {
    Lane *lane = &g_array_index(trace->lanes, Lane, i);
    drop_later_spans(lane->spans, trace->to);
    rows_assign(lane);
  }
  flights_finish(trace);
  /* What was found in the set-up, or after the measured region, goes to the nearest edge. */
  for (guint i = 0; i < trace->marks->len; i++) {
    Mark *mark = &g_array_index(trace->marks, Mark, i);
    mark->time = CLAMP(mark->time - sketch->origin, 0, trace->duration);
  }
  note_selection(trace);
  return g_steal_pointer(&sketch->trace);
}
