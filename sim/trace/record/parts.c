#include "sim/trace/record/parts.h"

/* The bytes of a source line that are kept. */
#define CODE_LIMIT 200

RankSketch *
sketch_rank(const Sketch *sketch, int rank)
{
  const int lane = trace_lane_of(sketch->trace, rank);
  return lane >= 0 ? &sketch->ranks[lane] : NULL;
}

static const char *
code_at(Trace *trace, const SourceLine *line)
{
  g_autofree char *source = NULL;

  if (line->line < 1 || !g_file_get_contents(line->file, &source, NULL, NULL))
    return NULL;

  g_auto(GStrv) lines = g_strsplit(source, "\n", line->line + 1);
  if (g_strv_length(lines) < (guint) line->line)
    return NULL;
  return trace_text(trace, "%.*s", CODE_LIMIT, g_strstrip(lines[line->line - 1]));
}

const char *
sketch_line(Sketch *sketch, const SourceLine *line)
{
  if (line == NULL)
    return NULL;

  const char *place = g_hash_table_lookup(sketch->places, line);
  if (place == NULL) {
    place = trace_text(sketch->trace, "%s:%d", line->file, line->line);
    g_hash_table_insert(sketch->places, (gpointer) line, (gpointer) place);
    g_hash_table_insert(sketch->trace->code, (gpointer) place,
                        (gpointer) code_at(sketch->trace, line));
  }
  return place;
}

const char *
sketch_place(Sketch *sketch, Site site)
{
  return source_is_users(site) ? sketch_line(sketch, source_line(site)) : NULL;
}

/* ---- Spans ---- */

gboolean
sketch_keep(Sketch *sketch, RankSketch *rank, Span span)
{
  const Time from = sketch->selection.from;
  const gboolean is_instant = span.start >= span.end;

  span.start -= sketch->origin;
  span.end = MAX(span.start, span.end - sketch->origin);
  if (sketch->stopped || span.start > sketch->selection.to || span.end < from ||
      (span.end == from && !is_instant))
    return FALSE;
  span.start = MAX(span.start, 0);
  span.closed = sketch->order;
  span.opened = span.opened != 0 ? span.opened : sketch->order;
  g_array_append_val(rank->spans, span);
  return TRUE;
}

void
sketch_open(const Sketch *sketch, GQueue *open, Span span, guint64 key)
{
  OpenSpan opened = {span, key};

  opened.span.opened = sketch->order;
  g_queue_push_tail(open, g_memdup2(&opened, sizeof opened));
}

void
sketch_close(Sketch *sketch, RankSketch *rank, SpanKind first, SpanKind last, guint64 key, int peer,
             Time end)
{
  for (GList *link = rank->open.head; link != NULL; link = link->next) {
    OpenSpan *open = link->data;
    if (open->key != key || open->span.peer != peer || open->span.kind < first ||
        open->span.kind > last)
      continue;
    open->span.end = end;
    sketch_keep(sketch, rank, open->span);
    g_queue_delete_link(&rank->open, link);
    g_free(open);
    return;
  }
}
