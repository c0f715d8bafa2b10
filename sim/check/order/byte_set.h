/* The bytes that an access touches. */
#pragma once

#include "sim/runtime/datatype.h"

typedef struct {
  guintptr start, end;
} Range;

typedef struct {
  Range span; /* empty if it touches nothing */
  /* Only where the span has holes. */
  Datatype *type;
  gint64 count;
  guintptr base;
  GArray *pieces; /* of Range, in order; made when first needed */
} ByteSet;

static inline ByteSet
byte_set_of_range(guintptr start, guintptr end)
{
  return (ByteSet){.span = {start, end}};
}

static inline gboolean
byte_set_is_empty(const ByteSet *footprint)
{
  return footprint->span.start >= footprint->span.end;
}

ByteSet byte_set_of(guintptr base, gint64 count, Datatype *type);
ByteSet byte_set_copy(const ByteSet *footprint);
void byte_set_clear(ByteSet *footprint);

/* The first bytes that both touch; FALSE if there are none. */
gboolean byte_set_overlap(ByteSet *a, ByteSet *b, Range *shared);
gboolean byte_set_equal(const ByteSet *a, const ByteSet *b);
/* May say no where both have holes. */
gboolean byte_set_covers(const ByteSet *outer, const ByteSet *inner);
