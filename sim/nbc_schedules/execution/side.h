/* The blocks of a CollectiveSide, whichever way it describes them. */
#pragma once

#include "sim/runtime/datatype.h"

/* `repeat` blocks like this one, end to end. The side points to `block`. */
static inline CollectiveSide
side_of_equal_blocks(const TypedBuffer *block, gint64 repeat)
{
  return (CollectiveSide){.blocks = block, .count = 1, .repeat = repeat};
}

static inline CollectiveSide
side_of_listed_blocks(const TypedBuffer *blocks, int count)
{
  return (CollectiveSide){.blocks = blocks, .count = count, .per_peer = TRUE};
}

static inline int
side_block_count(const CollectiveSide *side)
{
  return side->per_peer || side->count == 0 ? side->count : (int) side->repeat;
}

TypedBuffer side_block(const CollectiveSide *side, int index);
/* Each piece of the memory that the call uses on one of its two sides, then FALSE. *next starts at
 * 0. The blocks of a neighbour that is MPI_PROC_NULL stay the program's, for its boundary values.
 */
gboolean side_next_in_use(const CollectiveEvent *call, const CollectiveSide *side, int *next,
                          TypedBuffer *piece);
/* The packed length of the first so many blocks. */
gsize side_offset(const CollectiveSide *side, int blocks);

static inline gsize
side_length(const CollectiveSide *side)
{
  return side_offset(side, side_block_count(side));
}

/* A new array of every block's packed offset, and then the length of them all. */
gsize *side_offsets(const CollectiveSide *side);
