/* Stacking the spans of a track that overlap. */
#include "sim/base/sorting.h"
#include "sim/trace/record/parts.h"

/* A span takes the first of these that is free. Beyond them only the row whose turn it is gets
 * tried, so that a million receives at once need no search. */
#define SEARCHED_ROWS 16

typedef struct {
  GArray *ends; /* of each row's last span */
  guint turn;
} Rows;

static Time
drawn_end(const Span *span)
{
  return span->unfinished ? G_MAXINT64 : span->end;
}

static guint
take_row(Rows *rows, const Span *span)
{
  const Time end = drawn_end(span);
  Time *ends = (Time *) rows->ends->data;
  const guint count = rows->ends->len;

  for (guint row = 0; row < MIN(count, SEARCHED_ROWS); row++)
    if (ends[row] <= span->start) {
      ends[row] = end;
      return row;
    }
  if (count > SEARCHED_ROWS) {
    const guint row = SEARCHED_ROWS + rows->turn++ % (count - SEARCHED_ROWS);
    if (ends[row] <= span->start) {
      ends[row] = end;
      return row;
    }
  }
  g_array_append_val(rows->ends, end);
  return count;
}

static int
compare_spans(gconstpointer a, gconstpointer b)
{
  const Span *first = a, *second = b;

  if (span_track(first) != span_track(second))
    return (int) span_track(first) - (int) span_track(second);
  if (first->start != second->start)
    return first->start < second->start ? -1 : 1;
  return COMPARE(drawn_end(first), drawn_end(second));
}

void
rows_assign(Lane *lane)
{
  g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(Time));
  Rows rows = {.ends = ends};

  g_array_sort(lane->spans, compare_spans);
  for (guint i = 0; i < lane->spans->len; i++) {
    Span *span = &g_array_index(lane->spans, Span, i);
    if (lane->rows[span_track(span)] == 0)
      g_array_set_size(ends, 0);
    span->row = take_row(&rows, span);
    lane->rows[span_track(span)] = ends->len;
  }
}
