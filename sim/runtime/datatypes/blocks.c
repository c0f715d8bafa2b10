/* Where a type's data lies. */
#include "sim/base/sorting.h"
#include "sim/runtime/datatypes/internal.h"

typedef struct {
  Block pending; /* held back, since the next may adjoin it */
  BlockVisitor visit;
  gpointer data;
} Merger;

static inline gboolean
merge(Merger *merger, gint64 offset, gint64 length)
{
  const Block pending = merger->pending;
  if (pending.offset + pending.length == offset) {
    merger->pending.length += length;
    return TRUE;
  }
  merger->pending = (Block){offset, length};
  return pending.length == 0 || merger->visit(pending, merger->data);
}

static gboolean walk(Merger *merger, const Datatype *type, gint64 count, gint64 origin);

static gboolean
walk_run(Merger *merger, const DatatypeRun *run, gint64 origin)
{
  const Datatype *type = run->type;
  const gboolean contiguous = datatype_is_contiguous(type, run->length);
  for (gint64 i = 0; i < run->repeat; i++) {
    const gint64 at = origin + run->offset + i * run->stride;
    if (contiguous ? !merge(merger, at + type->true_lb, run->length * type->size)
                   : !walk(merger, type, run->length, at))
      return FALSE;
  }
  return TRUE;
}

static gboolean
walk_item(Merger *merger, const Datatype *type, gint64 origin)
{
  if (type->dense)
    return merge(merger, origin + type->true_lb, type->size);
  for (gsize i = 0; i < type->run_count; i++)
    if (!walk_run(merger, &type->runs[i], origin))
      return FALSE;
  return TRUE;
}

static gboolean
walk(Merger *merger, const Datatype *type, gint64 count, gint64 origin)
{
  for (gint64 i = 0; i < count; i++)
    if (!walk_item(merger, type, origin + i * type->extent))
      return FALSE;
  return TRUE;
}

gboolean
datatype_foreach_block(const Datatype *type, gint64 count, BlockVisitor visit, gpointer data)
{
  if (count == 0 || type->size == 0)
    return TRUE;
  if (datatype_is_contiguous(type, count))
    return visit((Block){type->true_lb, count * type->size}, data);
  Merger merger = {.visit = visit, .data = data};
  return walk(&merger, type, count, 0) && visit(merger.pending, data);
}

static gboolean
collect(Block block, gpointer blocks)
{
  g_array_append_val(blocks, block);
  return TRUE;
}

GArray *
datatype_blocks(const Datatype *type, gint64 count)
{
  GArray *blocks = g_array_new(FALSE, FALSE, sizeof(Block));
  datatype_foreach_block(type, count, collect, blocks);
  return blocks;
}

Block
datatype_span(const Datatype *type, gint64 count)
{
  if (count == 0 || type->size == 0)
    return (Block){0, 0};
  const gint64 reach = (count - 1) * type->extent;
  return (Block){type->true_lb + MIN(reach, 0), type->true_extent + ABS(reach)};
}

static gboolean
ascends(Block block, gpointer data)
{
  gint64 *end = data;
  const gboolean is_after = block.offset >= *end;
  *end = block.offset + block.length;
  return is_after;
}

static int
compare_offsets(gconstpointer a, gconstpointer b)
{
  const gint64 first = ((const Block *) a)->offset;
  const gint64 second = ((const Block *) b)->offset;
  return COMPARE(first, second);
}

static gboolean
blocks_overlap(const Datatype *type, gint64 count)
{
  gint64 end = G_MININT64;
  if (datatype_foreach_block(type, count, ascends, &end))
    return FALSE;

  g_autoptr(GArray) blocks = datatype_blocks(type, count);
  g_array_sort(blocks, compare_offsets);
  end = G_MININT64;
  for (guint i = 0; i < blocks->len; i++)
    if (!ascends(g_array_index(blocks, Block, i), &end))
      return TRUE;
  return FALSE;
}

gboolean
datatype_overlaps_itself(Datatype *type, gint64 count)
{
  if (count > 1 && ABS(type->extent) >= type->true_extent)
    count = 1; /* the items lie apart */
  if (type->predefined || count <= type->known_apart)
    return FALSE;
  if (blocks_overlap(type, count))
    return TRUE;
  type->known_apart = count;
  return FALSE;
}
