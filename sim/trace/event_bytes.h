/* How many bytes the buffers of an event hold. */
#pragma once

#include "sim/base/event_mpi.h"
#include "sim/runtime/datatype.h"

static inline guint64
typed_buffer_bytes(const TypedBuffer *buffer)
{
  return buffer->count > 0 && buffer->type != NULL ? (guint64) (buffer->count * buffer->type->size)
                                                   : 0;
}

static inline guint64
collective_side_bytes(const CollectiveSide *side)
{
  guint64 bytes = 0;

  for (int i = 0; i < side->count; i++)
    bytes += typed_buffer_bytes(&side->blocks[i]);
  return side->per_peer ? bytes : bytes * (guint64) side->repeat;
}
