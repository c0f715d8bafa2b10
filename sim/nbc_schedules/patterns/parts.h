/* A buffer cut into numbered parts. */
#pragma once

#include "sim/nbc_schedules/buffers.h"
#include "sim/nbc_schedules/patterns/fold.h"

typedef struct {
  Buf whole;
  int count;
  gsize unit;            /* equal parts are multiples of this... */
  const size_t *offsets; /* ...or else these say where they begin */
  gsize longest;         /* ...or else all are this long, until the buffer ends */
  int slices, slice;     /* if there are slices, parts_one gives only that one of a part */
  const Fold *fold;      /* if not NULL, part i is all the parts of its group i */
  /* If not empty, the rank has all the data already, and what it receives is dropped here. */
  Buf discard;
} Parts;

static inline Parts
parts_even(Buf whole, int count, gsize unit)
{
  return (Parts){.whole = whole, .count = count, .unit = MAX(unit, 1)};
}

/* A block per rank. */
static inline Parts
parts_of_input(const CollArgs *args)
{
  return (Parts){sched_input(args), args->size, 1, .offsets = args->send_offsets};
}

static inline Parts
parts_of_output(const CollArgs *args)
{
  return (Parts){sched_output(args), args->size, 1, .offsets = args->recv_offsets};
}

static inline Parts
parts_by_group(Parts parts, const Fold *fold)
{
  parts.fold = fold;
  return parts;
}

/* The same cuts in another buffer of the same length. */
static inline Parts
parts_in(Parts parts, Buf whole)
{
  parts.whole = whole;
  return parts;
}

static inline gsize
parts_offset(const Parts *parts, int index)
{
  if (parts->fold != NULL)
    index = fold_first(parts->fold, index);
  if (parts->offsets != NULL)
    return parts->offsets[index];
  if (parts->longest > 0)
    return MIN(index * parts->longest, parts->whole.length);
  return even_cut(parts->whole.length / parts->unit, index, parts->count) * parts->unit;
}

static inline Buf
parts_range(const Parts *parts, int first, int count)
{
  const gsize start = parts_offset(parts, first);
  return sched_slice(parts->whole, start, parts_offset(parts, first + count) - start);
}

static inline Buf
parts_one(const Parts *parts, int index)
{
  const Buf part = parts_range(parts, index, 1);
  if (parts->slices == 0)
    return part;
  const gsize units = part.length / parts->unit;
  const gsize start = even_cut(units, parts->slice, parts->slices) * parts->unit;
  return sched_slice(part, start,
                     even_cut(units, parts->slice + 1, parts->slices) * parts->unit - start);
}

/* Where to receive a range. */
static inline Buf
parts_landing(const Parts *parts, int first, int count)
{
  const Buf range = parts_range(parts, first, count);
  if (parts->discard.length == 0)
    return range;
  return sched_slice(parts->discard, range.offset - parts->whole.offset, range.length);
}

static inline gsize
parts_longest(const Parts *parts)
{
  gsize longest = 0;
  for (int i = 0; i < parts->count; i++)
    longest = MAX(longest, parts_one(parts, i).length);
  return longest;
}
