/* Open MPI's linear_sync. The root invites one rank after another, and awaits only the first
 * segment of each. The rest follows in a second message, even if it is empty. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const gsize first = MIN(segment_length(args, args->bytes), args->bytes),
              rest = args->bytes - first;
  const Buf input = sched_input(args);
  StepId done = STEP_NONE;

  if (args->rank != args->root) {
    done = sched_recv(sched, BUF_EMPTY, args->root, done);
    done = sched_send(sched, sched_slice(input, 0, first), args->root, done);
    sched_send(sched, sched_slice(input, first, rest), args->root, done);
    return;
  }
  for (int rank = 0; rank < args->size; rank++) {
    if (rank == args->root)
      continue;
    const Buf block = sched_output_block(args, rank);
    const StepId begun = sched_recv(sched, sched_slice(block, 0, first), rank, done);
    sched_send(sched, BUF_EMPTY, rank, done);
    sched_recv(sched, sched_slice(block, first, rest), rank, done);
    done = begun;
  }
  sched_copy(sched, input, sched_output_block(args, args->root), done);
}

const CollAlgorithm gather_linear_sync = {
    .name = "linear-sync",
    .collectives = "igather",
    .summary = "the root invites one rank after another to send",
    .build = build,
};
