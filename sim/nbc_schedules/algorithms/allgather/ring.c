#include "sim/nbc_schedules/patterns/ring.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Line ring = line_from(args, 0);
  const Parts blocks = parts_of_output(args);
  ring_allgather(sched, &ring, &blocks, allgather_place_own_block(sched, args));
}

const CollAlgorithm allgather_ring = {
    .name = "ring",
    .collectives = "iallgather,iallgatherv",
    .summary = "passes each block round a ring",
    .build = build,
};

#define MPICH_CHUNK ((gsize) 32768)

/* The blocks that pass a rank, one after another. */
typedef struct {
  int block, blocks_left;
  gsize offset;
} Cursor;

static Buf
next_chunk(const CollArgs *args, Cursor *cursor, gsize chunk)
{
  if (cursor->blocks_left == 0)
    return BUF_EMPTY;
  const Buf block = sched_output_block(args, cursor->block);
  const Buf taken = sched_slice(block, cursor->offset, MIN(chunk, block.length - cursor->offset));
  cursor->offset += taken.length;
  if (cursor->offset == block.length)
    *cursor = (Cursor){sched_wrap(cursor->block - 1, args->size), cursor->blocks_left - 1, 0};
  return taken;
}

/* MPICH's allgatherv passes chunks. A nonblocking one's are no shorter than the shortest block. */
static void
build_mpich(Sched *sched, const CollArgs *args)
{
  const int next = sched_wrap(args->rank + 1, args->size);
  const int previous = sched_wrap(args->rank - 1, args->size);
  gsize shortest = args->blocking ? 0 : G_MAXSIZE;
  for (int rank = 0; rank < args->size; rank++)
    shortest = MIN(shortest, sched_output_block(args, rank).length);
  const gsize chunk = MAX(shortest, MPICH_CHUNK);
  if (!sched_has_room(sched, sched_output(args).length / chunk))
    return;

  Cursor out = {args->rank, args->size - 1, 0}, in = {previous, args->size - 1, 0};
  StepId done = allgather_place_own_block(sched, args);
  while (out.blocks_left > 0 || in.blocks_left > 0) {
    const Buf sent = next_chunk(args, &out, chunk), received = next_chunk(args, &in, chunk);
    const StepId mark = sched_mark(sched);
    if (received.length > 0)
      sched_recv(sched, received, previous, done);
    if (sent.length > 0)
      sched_send(sched, sent, next, done);
    done = sched_end_round(sched, mark, done);
  }
}

const CollAlgorithm allgatherv_ring_mpich = {
    .name = "ring",
    .collectives = "iallgatherv",
    .build = build_mpich,
};
