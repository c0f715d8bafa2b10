#include "sim/nbc_schedules/algorithms/alltoall/direct.h"

#include "sim/nbc_schedules/patterns/parts.h"

StepId
alltoall_send(Sched *sched, const CollArgs *args, int distance, StepId after)
{
  const int peer = sched_wrap(args->rank + distance, args->size);
  return sched_send(sched, sched_input_block(args, peer), peer, after);
}

StepId
alltoall_recv(Sched *sched, const CollArgs *args, int distance, StepId after)
{
  const int peer = sched_wrap(args->rank + distance, args->size);
  return sched_recv(sched, sched_output_block(args, peer), peer, after);
}

void
alltoall_copy_own_block(Sched *sched, const CollArgs *args)
{
  sched_copy(sched, sched_input_block(args, args->rank), sched_output_block(args, args->rank),
             STEP_NONE);
}

Buf
alltoall_spare(Sched *sched, const CollArgs *args)
{
  const Parts blocks = parts_of_output(args);
  return sched_scratch(sched, args->in_place ? parts_longest(&blocks) : 0);
}

StepId
alltoall_swap(Sched *sched, const CollArgs *args, int peer, Buf spare, StepId after)
{
  const Buf block = sched_output_block(args, peer);
  const Buf landing = args->in_place ? sched_slice(spare, 0, block.length) : block;
  after = sched_exchange(sched, sched_input_block(args, peer), peer, landing, peer, after);
  return args->in_place ? sched_copy(sched, landing, block, after) : after;
}
