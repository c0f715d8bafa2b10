/* One rank's buffers as runs of bytes that are alike, so that the verifier's work does not grow
 * with the length of the data. */
#pragma once

#include "sim/nbc_schedules/schedule.h"

typedef struct {
  gsize start, end;
  StepId writer;
  /* For symbolic execution: the run's first byte is `value` applied to this place of the inputs. */
  int value;
  int block;
  gsize offset;
  /* For finding conflicts: a list of those that have read it since. */
  int readers;
} Span;

typedef struct {
  GArray *spans[SLOT_COUNT]; /* in order, and without gaps */
} SpanMap;

/* Every slot is one run with no writer, and otherwise zeroed. */
void span_map_init(SpanMap *memory, const Schedule *schedule);
void span_map_clear(SpanMap *memory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpanMap, span_map_clear)

/* The runs that make up a buffer, cut at its ends. They last until the memory is next used. */
Span *span_map_carve(SpanMap *memory, Buf buf, guint *count);

/* Appends the buffer's runs to `spans`, counting bytes from its start. */
void span_map_read(SpanMap *memory, Buf buf, GArray *spans);
/* The reverse. Empties `spans`. */
void span_map_write(SpanMap *memory, Buf buf, GArray *spans, StepId writer);

/* The part of a run from a byte on. */
Span span_from(Span span, gsize start);
