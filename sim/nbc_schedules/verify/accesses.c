#include "sim/nbc_schedules/verify/accesses.h"

/* Lists count these from 1, and share their tails when a run is cut. */
typedef struct {
  int who;
  int next;
} Reader;

void
access_log_init(AccessLog *log, const Schedule *schedule)
{
  span_map_init(&log->memory, schedule);
  log->readers = g_array_new(FALSE, FALSE, sizeof(Reader));
}

void
access_log_clear(AccessLog *log)
{
  span_map_clear(&log->memory);
  g_array_unref(log->readers);
}

static gboolean
follows(const Accessor *accessor, int earlier, Slot slot, const Span *span)
{
  return earlier == STEP_NONE || earlier == accessor->who ||
         accessor->follows(accessor->data, earlier,
                           (Buf){slot, span->start, span->end - span->start});
}

gboolean
access_log_read(AccessLog *log, const Accessor *accessor, Buf buf)
{
  guint count;
  Span *spans = span_map_carve(&log->memory, buf, &count);
  for (Span *span = spans; span < spans + count; span++) {
    if (!follows(accessor, span->writer, buf.slot, span))
      return FALSE;
    g_array_append_vals(log->readers, &(Reader){accessor->who, span->readers}, 1);
    span->readers = (int) log->readers->len;
  }
  return TRUE;
}

gboolean
access_log_write(AccessLog *log, const Accessor *accessor, Buf buf)
{
  guint count;
  Span *spans = span_map_carve(&log->memory, buf, &count);
  for (Span *span = spans; span < spans + count; span++) {
    if (!follows(accessor, span->writer, buf.slot, span))
      return FALSE;
    while (span->readers > 0) {
      const Reader reader = g_array_index(log->readers, Reader, span->readers - 1);
      if (!follows(accessor, reader.who, buf.slot, span))
        return FALSE;
      span->readers = reader.next;
    }
    span->writer = accessor->who;
  }
  return TRUE;
}

gboolean
access_log_step(AccessLog *log, const Accessor *accessor, const Step *step)
{
  if (!access_log_read(log, accessor, step->right))
    return FALSE;
  for (gsize piece = 0; piece < step_piece_count(step); piece++) {
    Buf from, to;
    step_piece(step, piece, &from, &to);
    if (!access_log_read(log, accessor, from) || !access_log_write(log, accessor, to))
      return FALSE;
  }
  return TRUE;
}
