/* Rank order needs the nearest peers first, and so the blocks in bit-reversed order. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/butterfly.h"

typedef struct {
  int count;
  gsize length;
} Blocks;

static gsize
reversed_offset(gconstpointer context, gsize index)
{
  const Blocks *blocks = context;
  return (gsize) reverse_digits((int) index, 2, blocks->count) * blocks->length;
}

static const char *
lacks(const CollArgs *args)
{
  for (int rank = 0; args->send_offsets != NULL && rank < args->size; rank++)
    if (sched_input_block(args, rank).length != args->bytes)
      return "blocks of equal length";
  return NULL;
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Fold everyone = fold_new(line_from(args, 0), 2);
  const Butterfly butterfly = butterfly_new(&everyone, NEAREST_FIRST);
  const Blocks blocks = {args->size, args->bytes};
  const Pieces pieces = {args->bytes, reversed_offset, &blocks, sizeof blocks};
  const Buf input = sched_input(args);
  const Parts reversed = parts_even(sched_scratch(sched, input.length), args->size, 1);

  const StepId packed = sched_pack(sched, input, reversed.whole, &pieces, STEP_NONE);
  butterfly_reduce_scatter(sched, &butterfly, &reversed, sched_output(args), packed);
}

const CollAlgorithm reduce_scatter_ordered_halving = {
    .name = "ordered-halving",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "recursive halving that keeps rank order, for equal blocks",
    .build = build,
    .needs = NEEDS_POWER_OF_TWO,
    .lacks = lacks,
};
