/* Open MPI's ring for long vectors, whose reduce-scatter goes round once for each segment of a
 * block. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"
#include "sim/nbc_schedules/patterns/ring.h"

#define DEFAULT_SEGMENT ((gsize) 1 << 20)

static void
build(Sched *sched, const CollArgs *args)
{
  const Line ring = line_from(args, 0);
  const Parts blocks = parts_even(sched_output(args), args->size, args->element);
  const gsize segment = segment_length(args, DEFAULT_SEGMENT), block = args->bytes / args->size;
  /* A rest of at most half a segment is spread over the others. */
  const gsize turns = MAX(block / segment + (block % segment > segment / 2), 1);
  if (!sched_has_room(sched, turns * args->size))
    return;

  Parts output = blocks;
  StepId done = STEP_NONE;
  for (output.slices = (int) turns; output.slice < output.slices; output.slice++) {
    const Parts input = parts_in(output, sched_input(args));
    done = ring_reduce_scatter(sched, &ring, &input, parts_one(&output, args->rank), done);
  }
  ring_allgather(sched, &ring, &blocks, done);
}

const CollAlgorithm allreduce_segmented_ring = {
    .name = "segmented-ring",
    .collectives = "iallreduce",
    .summary = "a ring reduce-scatter for each segment of a block, then a ring allgather",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
