#include "sim/nbc_schedules/execution/side.h"

#include "sim/runtime/comm.h"

TypedBuffer
side_block(const CollectiveSide *side, int index)
{
  if (side->per_peer)
    return side->blocks[index];

  TypedBuffer block = side->blocks[0];
  if (block.count > 0)
    block.address = typed_address(block.address, index * block.count * block.type->extent);
  return block;
}

/* The memory of side->blocks[*next] and of those that adjoin it, as most do. Steps past them. */
static TypedBuffer
next_run(const CollectiveSide *side, int *next)
{
  TypedBuffer run = side->blocks[(*next)++];

  run.count *= side->per_peer ? 1 : side->repeat;
  while (*next < side->count && run.count > 0 && side->blocks[*next].type == run.type &&
         side->blocks[*next].address == typed_address(run.address, run.count * run.type->extent))
    run.count += side->blocks[(*next)++].count;
  return run;
}

gboolean
side_next_in_use(const CollectiveEvent *call, const CollectiveSide *side, int *next,
                 TypedBuffer *piece)
{
  const gboolean sends = side == &call->send;

  if (!collective_is_neighbourhood(call) || (sends && !side->per_peer && side->repeat == 1)) {
    if (*next == side->count)
      return FALSE;
    *piece = next_run(side, next);
    return TRUE;
  }
  const Neighbours *neighbours = sends ? &call->comm->topology->out : &call->comm->topology->in;
  while (*next < neighbours->count && neighbours->ranks[*next] == MPI_PROC_NULL)
    (*next)++;
  if (side->count == 0 || *next == neighbours->count)
    return FALSE;
  *piece = side_block(side, (*next)++);
  return TRUE;
}

gsize
side_offset(const CollectiveSide *side, int blocks)
{
  gsize offset = 0;

  if (blocks > 0 && !side->per_peer)
    return (gsize) blocks * typed_size(side->blocks[0]);
  for (int i = 0; i < blocks; i++)
    offset += typed_size(side->blocks[i]);
  return offset;
}

gsize *
side_offsets(const CollectiveSide *side)
{
  const int count = side_block_count(side);
  gsize *offsets = g_new(gsize, count + 1);

  offsets[0] = 0;
  for (int i = 0; i < count; i++)
    offsets[i + 1] = offsets[i] + typed_size(side_block(side, i));
  return offsets;
}
