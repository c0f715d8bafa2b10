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
} Footprint;

static inline Footprint
footprint_of_range(guintptr start, guintptr end)
{
  return (Footprint){.span = {start, end}};
}

static inline gboolean
footprint_is_empty(const Footprint *footprint)
{
  return footprint->span.start >= footprint->span.end;
}

Footprint footprint_of(guintptr base, gint64 count, Datatype *type);
Footprint footprint_copy(const Footprint *footprint);
void footprint_clear(Footprint *footprint);

/* The first bytes that both touch; FALSE if there are none. */
gboolean footprint_overlap(Footprint *a, Footprint *b, Range *shared);
gboolean footprint_equal(const Footprint *a, const Footprint *b);
/* May say no where both have holes. */
gboolean footprint_covers(const Footprint *outer, const Footprint *inner);
