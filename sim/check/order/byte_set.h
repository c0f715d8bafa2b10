/* The bytes that an access touches. */
#pragma once

#include "sim/runtime/datatype_inspect.h"

typedef struct {
  guintptr start, end;
} Range;

static inline gboolean
ranges_overlap(Range a, Range b)
{
  return a.start < b.end && b.start < a.end;
}

static inline Range
range_hull(Range a, Range b)
{
  return (Range){MIN(a.start, b.start), MAX(a.end, b.end)};
}

static inline Lattice
range_lattice(Range range)
{
  return (Lattice){(gint64) range.start, 0, (gint64) (range.end - range.start)};
}

typedef struct {
  Range span; /* empty if it touches nothing */
  /* Where the span has holes, either a type or the pieces say which. */
  Datatype *type;
  gint64 count;
  guintptr base;
  GArray *pieces;  /* of Range, in order; of a type, made when first needed */
  Lattice lattice; /* made when first needed */
} ByteSet;

static inline ByteSet
byte_set_of_range(guintptr start, guintptr end)
{
  return (ByteSet){.span = {start, end}};
}

static inline gboolean
byte_set_is_empty(const ByteSet *set)
{
  return set->span.start >= set->span.end;
}

static inline gboolean
byte_set_has_holes(const ByteSet *set)
{
  return set->type != NULL || set->pieces != NULL;
}

/* Sorts an array of Range, and joins those that meet. */
void ranges_merge(GArray *ranges);

/* Of a copy of the ranges, which are merged and not none. */
ByteSet byte_set_of_ranges(GArray *ranges);
ByteSet byte_set_of(guintptr base, gint64 count, Datatype *type);
ByteSet byte_set_copy(const ByteSet *set);
void byte_set_clear(ByteSet *set);

const Lattice *byte_set_lattice(ByteSet *set);
/* The first bytes that both touch; FALSE if there are none. */
gboolean byte_set_overlap(ByteSet *a, ByteSet *b, Range *shared);
gboolean byte_set_equal(const ByteSet *a, const ByteSet *b);
/* May say no where both have holes. */
gboolean byte_set_covers(const ByteSet *outer, const ByteSet *inner);
