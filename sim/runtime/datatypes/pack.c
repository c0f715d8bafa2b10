/* Moving data between its typed and its packed form. */
#include "sim/runtime/datatype.h"

#include <string.h>

typedef struct {
  void *typed;
  char *packed;
  gsize left;
} Packing;

static gboolean
pack_block(Block block, gpointer data)
{
  Packing *packing = data;
  const gsize length = MIN((gsize) block.length, packing->left);
  memmove(packing->packed, typed_address(packing->typed, block.offset), length);
  packing->packed += length;
  return (packing->left -= length) > 0;
}

static gboolean
unpack_block(Block block, gpointer data)
{
  Packing *packing = data;
  const gsize length = MIN((gsize) block.length, packing->left);
  memmove(typed_address(packing->typed, block.offset), packing->packed, length);
  packing->packed += length;
  return (packing->left -= length) > 0;
}

static void
packing(TypedBuffer buffer, const void *packed, gsize length, BlockVisitor move)
{
  if (length > 0)
    datatype_foreach_block(buffer.type, buffer.count, move,
                           &(Packing){buffer.address, (char *) packed, length});
}

void
typed_pack(TypedBuffer from, void *packed)
{
  packing(from, packed, typed_size(from), pack_block);
}

void
typed_unpack(const void *packed, gsize length, TypedBuffer to)
{
  packing(to, packed, length, unpack_block);
}

void
typed_copy(TypedBuffer from, TypedBuffer to)
{
  const gsize length = MIN(typed_size(from), typed_size(to));
  if (typed_is_contiguous(from)) {
    packing(to, typed_start(from), length, unpack_block);
  } else if (typed_is_contiguous(to)) {
    packing(from, typed_start(to), length, pack_block);
  } else {
    g_autofree void *packed = g_malloc(length);
    packing(from, packed, length, pack_block);
    packing(to, packed, length, unpack_block);
  }
}
