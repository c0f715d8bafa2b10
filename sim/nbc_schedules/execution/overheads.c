#include "sim/nbc_schedules/execution/overheads.h"

#include <math.h>

static gsize
scratch_end(Buf buf)
{
  return buf.slot == SLOT_SCRATCH ? buf.offset + buf.length : 0;
}

/* Scratch that no step reads only spares a buffer that already has the data, and a real library
 * receives into that. */
static guint64
memory_allocated(const Schedule *schedule, const Settings *settings)
{
  const gsize input = schedule_slot_length(schedule, SLOT_SEND);
  const gsize output = schedule_slot_length(schedule, SLOT_RECV);
  gboolean reduces = FALSE;
  guint64 scratch = 0;

  for (StepId id = 0; id < schedule_step_count(schedule); id++) {
    const Step step = schedule_step(schedule, id);
    scratch = MAX(scratch, MAX(scratch_end(step.from), scratch_end(step.right)));
    reduces |= step.kind == STEP_REDUCE;
  }
  const gboolean is_reduce_scatter = reduces && output > 0 && output < input;
  return is_reduce_scatter ? MAX(scratch, input * settings->host_working_copies) : scratch;
}

static Time
time_of_faults(const Schedule *schedule, const Settings *settings)
{
  const guint64 bound = schedule_slot_length(schedule, SLOT_SCRATCH) +
                        schedule_slot_length(schedule, SLOT_SEND) * settings->host_working_copies;

  if (isinf(settings->host_first_touch) || bound <= settings->host_heap)
    return 0;
  const guint64 bytes = memory_allocated(schedule, settings);
  return bytes > settings->host_heap ? time_for_bytes(bytes, settings->host_first_touch) : 0;
}

void
overheads_charge_setup(Endpoint *endpoint, const Schedule *schedule)
{
  const Settings *settings = endpoint->settings;

  transport_charge(endpoint, WORK_SEND,
                   settings->host_collective + time_of_faults(schedule, settings));
}

void
overheads_charge_blocks(Endpoint *endpoint, const Schedule *schedule, StepId id)
{
  const Step step = schedule_step(schedule, id);
  const double blocks = (double) step_piece_count(&step);

  transport_charge(endpoint, WORK_SEND,
                   time_from_picoseconds(blocks * (double) endpoint->settings->host_block));
}
