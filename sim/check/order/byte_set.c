#include "sim/check/order/byte_set.h"

#include "sim/base/hash.h"
#include "sim/base/sorting.h"

#define RECENT_TYPES 64

ByteSet
byte_set_of(guintptr base, gint64 count, Datatype *type)
{
  if (count == 0)
    return (ByteSet){0};
  if (type->predefined && type->size == type->extent)
    return byte_set_of_range(base, base + (guintptr) (count * type->size));

  const Block span = datatype_span(type, count);
  const guintptr start = base + (guintptr) span.offset;
  ByteSet set = byte_set_of_range(start, start + (guintptr) span.length);
  if (!datatype_is_contiguous(type, count)) {
    set.type = datatype_ref(type);
    set.count = count;
    set.base = base;
  }
  return set;
}

ByteSet
byte_set_copy(const ByteSet *set)
{
  return (ByteSet){set->span,
                   datatype_ref(set->type),
                   set->count,
                   set->base,
                   set->pieces != NULL ? g_array_ref(set->pieces) : NULL,
                   set->lattice};
}

void
byte_set_clear(ByteSet *set)
{
  g_clear_pointer(&set->type, datatype_unref);
  g_clear_pointer(&set->pieces, g_array_unref);
}

static gboolean
add_piece(Block block, gpointer data)
{
  ByteSet *set = data;
  const guintptr start = set->base + (guintptr) block.offset;
  const Range piece = {start, start + (guintptr) block.length};

  g_array_append_val(set->pieces, piece);
  return TRUE;
}

static int
compare_pieces(gconstpointer a, gconstpointer b)
{
  const Range *one = a, *other = b;
  return COMPARE(one->start, other->start);
}

void
ranges_merge(GArray *ranges)
{
  Range *all = (Range *) ranges->data;
  guint kept = 0;

  for (guint i = 1; i < ranges->len; i++)
    if (all[i].start < all[i - 1].start) {
      g_array_sort(ranges, compare_pieces);
      break;
    }
  for (guint i = 1; i < ranges->len; i++)
    if (all[i].start <= all[kept].end)
      all[kept].end = MAX(all[kept].end, all[i].end);
    else
      all[++kept] = all[i];
  g_array_set_size(ranges, MIN(kept + 1, ranges->len));
}

ByteSet
byte_set_of_ranges(GArray *ranges)
{
  const Range *all = (const Range *) ranges->data;
  GArray *pieces = g_array_sized_new(FALSE, FALSE, sizeof(Range), ranges->len);

  return (ByteSet){.span = {all[0].start, all[ranges->len - 1].end},
                   .pieces = g_array_append_vals(pieces, all, ranges->len)};
}

static const Range *
pieces_of(ByteSet *set, guint *count)
{
  *count = 1;
  if (!byte_set_has_holes(set))
    return &set->span;
  if (set->pieces == NULL) {
    set->pieces = g_array_new(FALSE, FALSE, sizeof(Range));
    datatype_foreach_block(set->type, set->count, add_piece, set);
    ranges_merge(set->pieces);
  }
  *count = set->pieces->len;
  return (const Range *) set->pieces->data;
}

/* A program gives the same few types again and again, and an indexed one has a long definition. */
static Lattice
lattice_of_type(Datatype *type, gint64 count)
{
  static struct {
    Datatype *type; /* a reference, so that no other type gets its address */
    gint64 count;
    Lattice lattice;
  } recent[RECENT_TYPES];
  const guint slot = hash_number((guintptr) type) % RECENT_TYPES;

  if (recent[slot].type != type || recent[slot].count != count) {
    datatype_unref(recent[slot].type);
    recent[slot].type = datatype_ref(type);
    recent[slot].count = count;
    recent[slot].lattice = datatype_lattice(type, count);
  }
  return recent[slot].lattice;
}

const Lattice *
byte_set_lattice(ByteSet *set)
{
  guint count = 0;

  if (set->lattice.width > 0)
    return &set->lattice;
  if (set->type != NULL) {
    set->lattice = lattice_of_type(set->type, set->count);
    set->lattice.anchor += (gint64) set->base;
    return &set->lattice;
  }
  const Range *pieces = pieces_of(set, &count);
  set->lattice = range_lattice(pieces[0]);
  for (guint i = 1; i < count; i++) {
    const Lattice piece = range_lattice(pieces[i]);
    set->lattice = lattice_extend(&set->lattice, &piece);
  }
  return &set->lattice;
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

  if (!ranges_overlap(a->span, b->span))
    return FALSE;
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
         a->count == b->count && (a->type != NULL || a->pieces == b->pieces);
}

gboolean
byte_set_covers(const ByteSet *outer, const ByteSet *inner)
{
  if (byte_set_has_holes(outer))
    return byte_set_equal(outer, inner);
  return outer->span.start <= inner->span.start && inner->span.end <= outer->span.end;
}
