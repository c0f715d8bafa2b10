#include "sim/nbc_schedules/analysis/describe.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/buffers.h"

static Buf
block_of(const CollArgs *args, Slot slot, int index)
{
  return slot == SLOT_SEND ? sched_input_block(args, index) : sched_output_block(args, index);
}

/* The block that holds a byte, or -1. */
static int
block_at(const CollArgs *args, Slot slot, gsize offset)
{
  const int count = slot == SLOT_SEND   ? input_block_count(args)
                    : slot == SLOT_RECV ? output_block_count(args)
                                        : 0;
  for (int index = 0; index < count; index++)
    if (buf_overlap(block_of(args, slot, index), (Buf){slot, offset, 1}))
      return index;
  return -1;
}

char *
describe_buf(const ScheduleSet *set, int rank, Buf buf)
{
  if (buf.length == 0)
    return g_strdup("nothing");
  const CollArgs args = call_source_args(&set->call, rank);
  const char *slot = slot_name(buf.slot);
  const gsize last_byte = buf.offset + buf.length - 1;
  const int first = block_at(&args, buf.slot, buf.offset);
  const int last = block_at(&args, buf.slot, last_byte);

  if (first < 0 || last < 0)
    return g_strdup_printf("bytes %zu..%zu of the %s", buf.offset, last_byte, slot);
  if (first != last)
    return g_strdup_printf("%s blocks %d..%d", slot, first, last);
  const Buf block = block_of(&args, buf.slot, first);
  if (buf_equal(block, buf))
    return g_strdup_printf("%s block %d", slot, first);
  return g_strdup_printf("bytes %zu..%zu of %s block %d", buf.offset - block.offset,
                         last_byte - block.offset, slot, first);
}

char *
describe_step(const ScheduleSet *set, StepRef ref)
{
  const Step step = schedule_set_step(set, ref);
  g_autofree char *from = describe_buf(set, ref.rank, step.from);
  g_autofree char *to = describe_buf(set, ref.rank, step.to);

  switch (step.kind) {
  case STEP_SEND:
    return g_strdup_printf("step %d (send %s to rank %d)", ref.id, from, step.peer);
  case STEP_RECV:
    return g_strdup_printf("step %d (recv %s from rank %d)", ref.id, to, step.peer);
  case STEP_COPY:
    return g_strdup_printf("step %d (copy %s to %s)", ref.id, from, to);
  case STEP_REDUCE:
    return g_strdup_printf("step %d (reduce into %s)", ref.id, to);
  case STEP_PUT:
    return g_strdup_printf("step %d (put %s to rank %d)", ref.id, from, step.peer);
  case STEP_GET:
    return g_strdup_printf("step %d (get %s from rank %d)", ref.id, to, step.peer);
  case STEP_SIGNAL:
    return g_strdup_printf("step %d (signal rank %d)", ref.id, step.peer);
  case STEP_WAIT:
    return g_strdup_printf("step %d (wait for rank %d)", ref.id, step.peer);
  case STEP_SWITCH:
    return g_strdup_printf("step %d (give the switches %s, take %s)", ref.id, from, to);
  default:
    return g_strdup_printf("step %d (%s)", ref.id, step_kind_name(step.kind));
  }
}

gboolean
fail_at_rank(const ScheduleSet *set, int rank, GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *flaw = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  const char *collective = collective_info(call_source_args(&set->call, rank).collective)->name;
  g_set_error(error, FENCEPOST_ERROR, ERROR_FAILED, "%s's %s: rank %d, %s", collective,
              set->algorithm->name, rank, flaw);
  return FALSE;
}

gboolean
fail_at_step(const ScheduleSet *set, StepRef ref, GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *flaw = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *step = describe_step(set, ref);
  return fail_at_rank(set, ref.rank, error, "%s %s", step, flaw);
}
