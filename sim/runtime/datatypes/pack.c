/* Moving data between its typed and its packed form. */
#include "sim/runtime/datatype.h"

#include <string.h>

typedef struct {
  void *typed;
  char *packed;
  gsize left;
} Transfer;

static gboolean
pack_block(Block block, gpointer data)
{
  Transfer *transfer = data;
  const gsize length = MIN((gsize) block.length, transfer->left);
  memmove(transfer->packed, typed_address(transfer->typed, block.offset), length);
  transfer->packed += length;
  return (transfer->left -= length) > 0;
}

static gboolean
unpack_block(Block block, gpointer data)
{
  Transfer *transfer = data;
  const gsize length = MIN((gsize) block.length, transfer->left);
  memmove(typed_address(transfer->typed, block.offset), transfer->packed, length);
  transfer->packed += length;
  return (transfer->left -= length) > 0;
}

static void
transfer(TypedBuffer buffer, const void *packed, gsize length, BlockVisitor move)
{
  if (length > 0)
    datatype_foreach_block(buffer.type, buffer.count, move,
                           &(Transfer){buffer.address, (char *) packed, length});
}

void
typed_pack(TypedBuffer from, void *packed)
{
  transfer(from, packed, typed_size(from), pack_block);
}

void
typed_unpack(const void *packed, gsize length, TypedBuffer to)
{
  transfer(to, packed, length, unpack_block);
}

void
typed_copy(TypedBuffer from, TypedBuffer to)
{
  const gsize length = MIN(typed_size(from), typed_size(to));
  if (typed_is_contiguous(from)) {
    transfer(to, typed_start(from), length, unpack_block);
  } else if (typed_is_contiguous(to)) {
    transfer(from, typed_start(to), length, pack_block);
  } else {
    g_autofree void *packed = g_malloc(length);
    transfer(from, packed, length, pack_block);
    transfer(to, packed, length, unpack_block);
  }
}
