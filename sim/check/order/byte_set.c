#include "sim/check/order/byte_set.h"

ByteSet
byte_set_of(guintptr base, gint64 count, Datatype *type)
{
  if (count == 0)
    return (ByteSet){0};

  const Block span = datatype_span(type, count);
  const guintptr start = base + (guintptr) span.offset;
  ByteSet footprint = byte_set_of_range(start, start + (guintptr) span.length);
  if (!datatype_is_contiguous(type, count)) {
    footprint.type = datatype_ref(type);
    footprint.count = count;
    footprint.base = base;
  }
  return footprint;
}

ByteSet
byte_set_copy(const ByteSet *footprint)
{
  return (ByteSet){footprint->span, datatype_ref(footprint->type), footprint->count,
                   footprint->base, NULL};
}

void
byte_set_clear(ByteSet *footprint)
{
  g_clear_pointer(&footprint->type, datatype_unref);
  g_clear_pointer(&footprint->pieces, g_array_unref);
}

static gboolean
add_piece(Block block, gpointer data)
{
  ByteSet *footprint = data;
  const guintptr start = footprint->base + (guintptr) block.offset;
  const Range piece = {start, start + (guintptr) block.length};

  g_array_append_val(footprint->pieces, piece);
  return TRUE;
}

static int
compare_pieces(gconstpointer a, gconstpointer b)
{
  const Range *one = a, *other = b;
  return (one->start > other->start) - (one->start < other->start);
}

static void
list_pieces(ByteSet *footprint)
{
  footprint->pieces = g_array_new(FALSE, FALSE, sizeof(Range));
  datatype_foreach_block(footprint->type, footprint->count, add_piece, footprint);
  g_array_sort(footprint->pieces, compare_pieces);

  /* A type that is only read may repeat bytes, but the search needs the ends in order too. */
  Range *pieces = (Range *) footprint->pieces->data;
  for (guint i = 1; i < footprint->pieces->len; i++)
    pieces[i].end = MAX(pieces[i].end, pieces[i - 1].end);
}

static const Range *
pieces_of(ByteSet *footprint, guint *count)
{
  *count = 1;
  if (footprint->type == NULL)
    return &footprint->span;
  if (footprint->pieces == NULL)
    list_pieces(footprint);
  *count = footprint->pieces->len;
  return (const Range *) footprint->pieces->data;
}

static guint
first_ending_after(const Range *pieces, guint low, guint high, guintptr address)
{
  while (low < high) {
    const guint middle = low + (high - low) / 2;
    if (pieces[middle].end > address)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

gboolean
byte_set_overlap(ByteSet *a, ByteSet *b, Range *shared)
{
  guint a_count = 0, b_count = 0;
  const Range *as = pieces_of(a, &a_count);
  const Range *bs = pieces_of(b, &b_count);

  for (guint i = 0, j = 0; i < a_count && j < b_count;) {
    *shared = (Range){MAX(as[i].start, bs[j].start), MIN(as[i].end, bs[j].end)};
    if (shared->start < shared->end)
      return TRUE;
    if (as[i].end <= bs[j].end)
      i = first_ending_after(as, i + 1, a_count, bs[j].start);
    else
      j = first_ending_after(bs, j + 1, b_count, as[i].start);
  }
  return FALSE;
}

gboolean
byte_set_equal(const ByteSet *a, const ByteSet *b)
{
  return a->span.start == b->span.start && a->span.end == b->span.end && a->type == b->type &&
         a->count == b->count;
}

gboolean
byte_set_covers(const ByteSet *outer, const ByteSet *inner)
{
  if (outer->type != NULL)
    return byte_set_equal(outer, inner);
  return outer->span.start <= inner->span.start && inner->span.end <= outer->span.end;
}
