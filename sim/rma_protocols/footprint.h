/* The bytes of a window that an operation touches, in a form that can travel in a packet. */
#pragma once

#include "sim/rma_protocols/memory.h"
#include "sim/runtime/datatype.h"

/* `count` blocks of one length, evenly spaced. */
typedef struct {
  gint64 offset, length, stride, count;
} Stripe;

typedef struct {
  Block span;      /* holds them all */
  gsize length;    /* their sum */
  Stripe *stripes; /* in packed order; NULL if the span is the one block */
  gsize stripe_count;
} Footprint;

/* The first `length` bytes of `count` of the type, at `offset`. */
Footprint footprint_new(gint64 offset, const Datatype *type, gint64 count, gsize length);
void footprint_free_stripes(Footprint *footprint);

static inline gboolean
footprint_is_contiguous(const Footprint *footprint)
{
  return footprint->stripes == NULL;
}

/* for (BlockCursor at = {0}; footprint_next(footprint, &at);) ... */
typedef struct {
  Block block;
  gsize position; /* of the block in the packed data */
  gsize stripe;
  gint64 repeat;
} BlockCursor;

gboolean footprint_next(const Footprint *footprint, BlockCursor *cursor);

/* Between the public copy and packed data. */
void footprint_read(const Footprint *footprint, const WindowMemory *memory, guint8 *packed);
void footprint_write(const Footprint *footprint, const WindowMemory *memory, const guint8 *packed);
