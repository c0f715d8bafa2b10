#include "sim/rma_protocols/footprint.h"

typedef struct {
  GArray *stripes;
  gint64 offset;
  gint64 wanted; /* bytes still */
} Collector;

static gboolean
stripe_extend(Stripe *stripe, Block block)
{
  if (stripe->length != block.length)
    return FALSE;
  if (stripe->count == 1)
    stripe->stride = block.offset - stripe->offset;
  if (block.offset != stripe->offset + stripe->count * stripe->stride)
    return FALSE;
  stripe->count++;
  return TRUE;
}

static gboolean
collect(Block block, gpointer data)
{
  Collector *collector = data;
  GArray *stripes = collector->stripes;
  block = (Block){block.offset + collector->offset, MIN(block.length, collector->wanted)};
  if (stripes->len == 0 ||
      !stripe_extend(&g_array_index(stripes, Stripe, stripes->len - 1), block)) {
    const Stripe stripe = {.offset = block.offset, .length = block.length, .count = 1};
    g_array_append_val(stripes, stripe);
  }
  collector->wanted -= block.length;
  return collector->wanted > 0;
}

Footprint
footprint_new(gint64 offset, const Datatype *type, gint64 count, gsize length)
{
  if (datatype_is_contiguous(type, count))
    return (Footprint){.span = {offset + type->true_lb, (gint64) length}, .length = length};

  Collector collector = {g_array_new(FALSE, FALSE, sizeof(Stripe)), offset, (gint64) length};
  datatype_foreach_block(type, count, collect, &collector);
  const Block span = datatype_span(type, count);
  Footprint footprint = {.span = {offset + span.offset, span.length},
                         .length = length,
                         .stripe_count = collector.stripes->len};
  footprint.stripes = (Stripe *) g_array_free(collector.stripes, FALSE);
  return footprint;
}

void
footprint_free_stripes(Footprint *footprint)
{
  g_clear_pointer(&footprint->stripes, g_free);
}

gboolean
footprint_next(const Footprint *footprint, BlockCursor *cursor)
{
  cursor->position += cursor->block.length;
  if (cursor->position == footprint->length)
    return FALSE;
  if (footprint_is_contiguous(footprint)) {
    cursor->block = footprint->span;
    return TRUE;
  }
  const Stripe *stripe = &footprint->stripes[cursor->stripe];
  cursor->block = (Block){stripe->offset + cursor->repeat * stripe->stride, stripe->length};
  if (++cursor->repeat == stripe->count) {
    cursor->stripe++;
    cursor->repeat = 0;
  }
  return TRUE;
}

void
footprint_read(const Footprint *footprint, const WindowMemory *memory, guint8 *packed)
{
  for (BlockCursor at = {0}; footprint_next(footprint, &at);)
    window_memory_read(memory, at.block.offset, packed + at.position, at.block.length);
}

void
footprint_write(const Footprint *footprint, const WindowMemory *memory, const guint8 *packed)
{
  for (BlockCursor at = {0}; footprint_next(footprint, &at);)
    window_memory_write(memory, at.block.offset, packed + at.position, at.block.length);
}
