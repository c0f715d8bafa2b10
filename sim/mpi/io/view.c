#include "sim/mpi/io/view.h"

#define OFFSET_LIMIT 0x1p62

View
view_new(gint64 displacement, Datatype *etype, Datatype *filetype, const char *datarep)
{
  View view = {displacement, datatype_ref(etype), datatype_ref(filetype), datarep, NULL, NULL};

  if (datatype_is_contiguous(filetype, 2))
    return view;
  view.blocks = datatype_blocks(filetype, 1);
  view.starts = g_new0(gint64, view.blocks->len);
  for (guint i = 1; i < view.blocks->len; i++)
    view.starts[i] = view.starts[i - 1] + g_array_index(view.blocks, Block, i - 1).length;
  return view;
}

void
view_clear(View *view)
{
  datatype_unref(view->etype);
  datatype_unref(view->filetype);
  g_clear_pointer(&view->blocks, g_array_unref);
  g_free(view->starts);
}

gboolean
view_is_ascending(const View *view, gboolean may_overlap)
{
  for (guint i = 1; view->blocks != NULL && i < view->blocks->len; i++) {
    const Block *block = &g_array_index(view->blocks, Block, i), *before = block - 1;
    if (block->offset < before->offset + (may_overlap ? 0 : before->length))
      return FALSE;
  }
  return view->filetype->true_lb >= 0 && view->filetype->extent >= 0;
}

gboolean
view_reaches(const View *view, double position)
{
  const Datatype *type = view->filetype;
  const double repeats = position / (double) MAX(type->size, 1);

  return position < OFFSET_LIMIT && (double) view->displacement + repeats * (double) type->extent +
                                            (double) (type->true_lb + type->true_extent) <
                                        OFFSET_LIMIT;
}

Block
view_locate(const View *view, gint64 position)
{
  const Datatype *type = view->filetype;

  if (view->blocks == NULL)
    return (Block){view->displacement + type->true_lb + position, G_MAXINT64};

  const gint64 within = position % type->size;
  guint low = 0;
  for (guint high = view->blocks->len; high - low > 1;) {
    const guint middle = low + (high - low) / 2;
    *(view->starts[middle] <= within ? &low : &high) = middle;
  }
  const Block block = g_array_index(view->blocks, Block, low);
  const gint64 skipped = within - view->starts[low];
  return (Block){view->displacement + position / type->size * type->extent + block.offset + skipped,
                 block.length - skipped};
}

gint64
view_end(const View *view, gint64 size)
{
  const Datatype *type = view->filetype;
  gint64 low = 0, high = (size / MAX(type->extent, 1) + 1) * type->size;

  while (low < high) {
    const gint64 middle = low + (high - low) / 2;
    if (view_locate(view, middle).offset < size)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
