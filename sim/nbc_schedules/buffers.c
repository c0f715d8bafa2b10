#include "sim/nbc_schedules/buffers.h"

/* The input or the output of a call. */
typedef struct {
  Slot slot;
  int blocks;
  gboolean single;
  gsize block_length;
  const size_t *offsets;
} Side;

static int
block_count(const CollArgs *args, SideShape shape, int neighbors)
{
  switch (shape) {
  case SIDE_ONE:
    return 1;
  case SIDE_ONE_AT_ROOT:
    return args->rank == args->root;
  case SIDE_PER_RANK:
    return args->size;
  case SIDE_PER_RANK_AT_ROOT:
    return args->rank == args->root ? args->size : 0;
  case SIDE_PER_NEIGHBOR:
    return neighbors;
  default:
    return 0;
  }
}

static Side
side_of(const CollArgs *args, Slot slot)
{
  const CollectiveInfo *info = collective_info(args->collective);
  const gboolean input = slot == SLOT_SEND;
  const SideShape shape = input ? info->input : info->output;
  const int neighbors = input ? args->neighbors.destination_count : args->neighbors.source_count;
  /* An in-place all-to-all describes both sides by its output. */
  const gboolean mirrored = args->in_place && info->input == info->output;

  Side side = {.slot = slot,
               .blocks = block_count(args, shape, neighbors),
               .single = shape == SIDE_ONE || shape == SIDE_ONE_AT_ROOT,
               .block_length = args->bytes};
  if (!side.single && side.blocks > 0)
    side.offsets = input && !mirrored ? args->send_offsets : args->recv_offsets;
  return side;
}

static Buf
side_whole(Side side)
{
  const gsize length =
      side.offsets != NULL ? side.offsets[side.blocks] : side.block_length * (gsize) side.blocks;
  return (Buf){side.slot, 0, length};
}

static Buf
side_block(Side side, int index)
{
  if (side.single)
    return side_whole(side);
  /* A block that does not exist lies outside the buffer, so that a step that uses it is refused. */
  if (side.offsets == NULL || index < 0 || index >= side.blocks) {
    const gsize length = side.offsets == NULL ? side.block_length : side_whole(side).length + 1;
    return (Buf){side.slot, (gsize) index * length, length};
  }
  return (Buf){side.slot, side.offsets[index], side.offsets[index + 1] - side.offsets[index]};
}

int
input_block_count(const CollArgs *args)
{
  return side_of(args, SLOT_SEND).blocks;
}

int
output_block_count(const CollArgs *args)
{
  return side_of(args, SLOT_RECV).blocks;
}

Buf
sched_input(const CollArgs *args)
{
  return side_whole(side_of(args, SLOT_SEND));
}

Buf
sched_output(const CollArgs *args)
{
  return side_whole(side_of(args, SLOT_RECV));
}

Buf
sched_input_block(const CollArgs *args, int index)
{
  return side_block(side_of(args, SLOT_SEND), index);
}

Buf
sched_output_block(const CollArgs *args, int index)
{
  return side_block(side_of(args, SLOT_RECV), index);
}

Buf
sched_part(const CollArgs *args, Buf whole, int index, int parts)
{
  if (index < 0 || index >= parts)
    return (Buf){SLOT_NONE, 0, MAX(whole.length, 1)};
  const gsize elements = whole.length / args->element;
  const gsize start = even_cut(elements, index, parts);
  const gsize end = even_cut(elements, index + 1, parts);
  return sched_slice(whole, start * args->element, (end - start) * args->element);
}

const char *
slot_name(Slot slot)
{
  static const char *const names[SLOT_COUNT] = {"empty buffer", "input", "output", "scratch space"};
  return names[slot];
}
