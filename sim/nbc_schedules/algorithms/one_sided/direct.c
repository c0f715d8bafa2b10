#include "sim/nbc_schedules/algorithms/one_sided/direct.h"

static Buf
block_in(Slot slot, const CollArgs *args, int index)
{
  return (Buf){slot, index * args->bytes, args->bytes};
}

DirectBlock
direct_block(const CollArgs *args, int from, int to)
{
  const DirectBlock none = {BUF_EMPTY, BUF_EMPTY};

  switch (args->collective) {
  case COLL_BCAST:
    return from == args->root && to != from ? (DirectBlock){sched_output(args), sched_output(args)}
                                            : none;
  case COLL_GATHER:
    return to == args->root
               ? (DirectBlock){block_in(SLOT_SEND, args, 0), block_in(SLOT_RECV, args, from)}
               : none;
  case COLL_SCATTER:
    return from == args->root
               ? (DirectBlock){block_in(SLOT_SEND, args, to), block_in(SLOT_RECV, args, 0)}
               : none;
  case COLL_ALLTOALL:
    return (DirectBlock){block_in(SLOT_SEND, args, to), block_in(SLOT_RECV, args, from)};
  default: {
    const Buf target = sched_output_block(args, from);
    return (DirectBlock){{SLOT_SEND, 0, target.length}, target};
  }
  }
}

void
direct_copy_own_block(Sched *sched, const CollArgs *args)
{
  const DirectBlock own = direct_block(args, args->rank, args->rank);

  if (own.source.length > 0)
    sched_copy(sched, own.source, own.target, STEP_NONE);
}
