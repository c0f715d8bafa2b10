/* Finding a step among the schedules of all ranks. schedule_set.h makes and walks those. */
#pragma once

#include "sim/nbc_schedules/collective.h"
#include "sim/nbc_schedules/schedule.h"

typedef struct {
  int rank;
  StepId id;
} StepRef;

typedef struct {
  CallSource call;
  const CollAlgorithm *algorithm;
  Schedule **schedules;
  StepId **partners; /* by rank and step: for a message, the step of its peer that it meets */
  gboolean has_remote_accesses;
} ScheduleSet;

static inline Step
schedule_set_step(const ScheduleSet *set, StepRef ref)
{
  return schedule_step(set->schedules[ref.rank], ref.id);
}

static inline StepRef
schedule_set_partner(const ScheduleSet *set, StepRef message)
{
  return (StepRef){schedule_set_step(set, message).peer, set->partners[message.rank][message.id]};
}

/* What a put or get uses of its peer's schedule's own slots. */
static inline Buf
schedule_set_remote(const ScheduleSet *set, StepRef access)
{
  const Step step = schedule_set_step(set, access);
  const StepRef signal = schedule_set_partner(set, (StepRef){access.rank, step.tag});
  const PeerSlots slots = schedule_signalled_slots(set->schedules[signal.rank], signal.id);
  return peer_slots_locate(&slots, step.remote);
}
