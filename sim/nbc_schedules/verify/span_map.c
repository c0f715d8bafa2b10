#include "sim/nbc_schedules/verify/span_map.h"

void
span_map_init(SpanMap *memory, const Schedule *schedule)
{
  for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
    const Span whole = {.end = schedule_slot_length(schedule, slot), .writer = STEP_NONE};
    memory->spans[slot] = g_array_new(FALSE, FALSE, sizeof(Span));
    g_array_append_val(memory->spans[slot], whole);
  }
}

void
span_map_clear(SpanMap *memory)
{
  for (Slot slot = 0; slot < SLOT_COUNT; slot++)
    g_clear_pointer(&memory->spans[slot], g_array_unref);
}

Span
span_from(Span span, gsize start)
{
  span.offset += start - span.start;
  span.start = start;
  return span;
}

/* Makes a run begin at that byte, and returns its index. */
static guint
cut_at(GArray *spans, gsize byte)
{
  guint low = 0, high = spans->len;
  while (low < high) {
    const guint middle = low + (high - low) / 2;
    if (g_array_index(spans, Span, middle).end <= byte)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == spans->len || g_array_index(spans, Span, low).start == byte)
    return low;

  const Span rest = span_from(g_array_index(spans, Span, low), byte);
  g_array_index(spans, Span, low).end = byte;
  g_array_insert_val(spans, low + 1, rest);
  return low + 1;
}

Span *
span_map_carve(SpanMap *memory, Buf buf, guint *count)
{
  GArray *spans = memory->spans[buf.slot];
  const guint first = cut_at(spans, buf.offset);
  *count = cut_at(spans, buf.offset + buf.length) - first;
  return &g_array_index(spans, Span, first);
}

void
span_map_read(SpanMap *memory, Buf buf, GArray *spans)
{
  guint count;
  const Span *carved = span_map_carve(memory, buf, &count);
  for (guint i = 0; i < count; i++) {
    Span span = carved[i];
    span.start -= buf.offset;
    span.end -= buf.offset;
    g_array_append_val(spans, span);
  }
}

void
span_map_write(SpanMap *memory, Buf buf, GArray *spans, StepId writer)
{
  for (guint i = 0; i < spans->len; i++) {
    Span *span = &g_array_index(spans, Span, i);
    span->start += buf.offset;
    span->end += buf.offset;
    span->writer = writer;
  }
  GArray *slot = memory->spans[buf.slot];
  const guint first = cut_at(slot, buf.offset);
  g_array_remove_range(slot, first, cut_at(slot, buf.offset + buf.length) - first);
  g_array_insert_vals(slot, first, spans->data, spans->len);
  g_array_set_size(spans, 0);
}
