/* Buffers and the blocks of a call. */
#pragma once

#include "sim/nbc_schedules/collective.h"

/* "input", "output", "scratch space" */
const char *slot_name(Slot slot);

/* How many blocks this rank's input or output has. */
int input_block_count(const CollArgs *args);
int output_block_count(const CollArgs *args);

/* Where a library counts elements. Only a reduction knows its datatype to be the same at all
 * ranks, so other data is taken for 32-bit words if it can be. */
static inline gsize
assumed_element(const CollArgs *args)
{
  if (collective_info(args->collective)->reduces)
    return args->element;
  return args->bytes % 4 == 0 && !collective_info(args->collective)->uneven ? 4 : 1;
}

/* Where part `index` begins if `units` are dealt evenly into `parts`. */
static inline gsize
even_cut(gsize units, int index, int parts)
{
  return units / (gsize) parts * (gsize) index +
         units % (gsize) parts * (gsize) index / (gsize) parts;
}

static inline gboolean
buf_equal(Buf one, Buf other)
{
  return one.slot == other.slot && one.offset == other.offset && one.length == other.length;
}

static inline gboolean
buf_overlap(Buf one, Buf other)
{
  return one.slot == other.slot && one.offset < other.offset + other.length &&
         other.offset < one.offset + one.length;
}
