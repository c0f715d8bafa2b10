#include "sim/nbc_schedules/algorithms/allgather/rounds.h"

#include "sim/nbc_schedules/patterns/exchange.h"

StepId
allgather_place_own_block(Sched *sched, const CollArgs *args)
{
  return sched_copy(sched, sched_input(args), sched_output_block(args, args->rank), STEP_NONE);
}

void
allgather_by_exchange(Sched *sched, const CollArgs *args, int radix)
{
  const Fold fold = fold_new(line_from(args, 0), radix);
  const Parts blocks = parts_of_output(args);
  exchange_allgather(sched, &fold, &blocks, allgather_place_own_block(sched, args));
}

/* Where slot i begins, if it holds the block of the rank i ahead. */
static gsize
slot_offset(const CollArgs *args, gint64 slot)
{
  const Parts blocks = parts_of_output(args);
  const gint64 rank = args->rank + slot;
  const gsize end = rank <= args->size
                        ? parts_offset(&blocks, (int) rank)
                        : blocks.whole.length + parts_offset(&blocks, (int) (rank - args->size));
  return end - parts_offset(&blocks, args->rank);
}

static Buf
slots(const CollArgs *args, Buf rotated, gint64 first, gint64 count)
{
  const gsize start = slot_offset(args, first);
  return sched_slice(rotated, start, slot_offset(args, first + count) - start);
}

void
allgather_by_bruck(Sched *sched, const CollArgs *args, int radix)
{
  const int rank = args->rank, size = args->size;
  const Parts output = parts_of_output(args);
  const Buf rotated = rank == 0 ? output.whole : sched_scratch(sched, output.whole.length);
  StepId done = sched_copy(sched, sched_input(args), slots(args, rotated, 0, 1), STEP_NONE);

  for (gint64 held = 1; held < size; held *= radix) {
    const StepId mark = sched_mark(sched);
    for (gint64 distance = held; distance < MIN(radix * held, size); distance += held) {
      const gint64 count = MIN(held, size - distance);
      sched_recv(sched, slots(args, rotated, distance, count), sched_wrap(rank + distance, size),
                 done);
      sched_send(sched, slots(args, rotated, 0, count), sched_wrap(rank - distance, size), done);
    }
    done = sched_join_since(sched, mark);
  }
  sched_copy(sched, slots(args, rotated, 0, size - rank), parts_range(&output, rank, size - rank),
             done);
  sched_copy(sched, slots(args, rotated, size - rank, rank), parts_range(&output, 0, rank), done);
}
