#include "sim/nbc_schedules/stored_schedule.h"

#include <string.h>

void
step_graph_unref(StepGraph *graph)
{
  if (--graph->references > 0)
    return;
  for (int i = 0; i < graph->shuffle_count; i++)
    g_free(graph->shuffles[i].context);
  g_free(graph);
}

Schedule *
schedule_share(Schedule *schedule)
{
  schedule->sharers++;
  return schedule;
}

void
schedule_free(Schedule *schedule)
{
  if (schedule == NULL || schedule->sharers-- > 0)
    return;
  step_graph_unref(schedule->graph);
  g_free(schedule);
}

/* ---- Reading ---- */

int
schedule_step_count(const Schedule *schedule)
{
  return schedule->graph->step_count;
}

static Buf
buf_at(const Schedule *schedule, Place place, gsize length)
{
  return place_buf(schedule->graph, schedule->renumbering, place, length);
}

G_GNUC_NO_INLINE static Step
remote_step(const Schedule *schedule, const StoredStep *stored)
{
  Step step = {.kind = (StepKind) stored->kind,
               .peer = renumber(schedule->graph, schedule->renumbering, stored->peer),
               .tag = stored->tag};

  if (step.kind == STEP_SIGNAL || step.kind == STEP_WAIT)
    return step;
  step.bytes = stored->length;
  const Buf first = stored->from != 0 ? buf_at(schedule, stored->from, step.bytes) : BUF_EMPTY;
  const Buf second = stored->to != 0 ? buf_at(schedule, stored->to, step.bytes) : BUF_EMPTY;
  *(step.kind == STEP_GET ? &step.to : &step.from) = first;
  *(step.kind == STEP_SWITCH ? &step.to : &step.remote) = second;
  return step;
}

PeerSlots
schedule_signalled_slots(const Schedule *schedule, StepId signal)
{
  const StoredStep *stored = &schedule->graph->steps[signal];

  return (PeerSlots){{[SLOT_SEND] = buf_at(schedule, stored->from, stored->length),
                      [SLOT_RECV] = buf_at(schedule, stored->to, stored->length),
                      [SLOT_SCRATCH] = {SLOT_SCRATCH, stored->length, 0}}};
}

Step
schedule_step(const Schedule *schedule, StepId id)
{
  const StoredStep *stored = &schedule->graph->steps[id];
  Step step = {.kind = (StepKind) stored->kind, .peer = -1};

  if (step.kind > STEP_JOIN)
    return remote_step(schedule, stored);
  if (step.kind == STEP_COMPUTE || step.kind == STEP_JOIN) {
    step.duration = (Time) stored->length;
    return step;
  }
  step.bytes = stored->length;
  *(step.kind == STEP_RECV ? &step.to : &step.from) = buf_at(schedule, stored->from, step.bytes);
  if (step.kind == STEP_SEND || step.kind == STEP_RECV) {
    step.peer = renumber(schedule->graph, schedule->renumbering, stored->peer);
    step.tag = stored->tag;
    return step;
  }
  step.to = buf_at(schedule, stored->to, step.bytes);
  if (step.kind == STEP_REDUCE) {
    step.right = buf_at(schedule, stored->right, step.bytes);
  } else if (stored->shuffle > 0) {
    step.shuffle = &schedule->graph->shuffles[stored->shuffle - 1];
    (step.shuffle->packs ? &step.from : &step.to)->length = step.shuffle->scattered_length;
  }
  return step;
}

int
schedule_wait_count(const Schedule *schedule, StepId id)
{
  return (int) schedule->graph->steps[id].waits;
}

const Successor *
schedule_successors(const Schedule *schedule, StepId id, int *count)
{
  const StoredStep *step = &schedule->graph->steps[id];

  *count = (int) (step[1].successors - step->successors);
  return schedule->graph->successors + step->successors;
}

gsize
schedule_slot_length(const Schedule *schedule, Slot slot)
{
  return schedule->graph->slot_lengths[slot];
}

gsize
schedule_footprint(const Schedule *schedule)
{
  return sizeof *schedule + (schedule->made_graph ? schedule->graph->footprint : 0);
}

const char *
step_kind_name(StepKind kind)
{
  static const char *const names[] = {"send", "recv", "copy",   "reduce", "compute", "join",
                                      "put",  "get",  "signal", "wait",   "switch"};
  return names[kind];
}

/* ---- Copies ---- */

gsize
step_piece_count(const Step *step)
{
  return step->shuffle != NULL ? step->bytes / step->shuffle->piece : 1;
}

void
step_piece(const Step *step, gsize index, Buf *from, Buf *to)
{
  const Shuffle *shuffle = step->shuffle;
  *from = step->from;
  *to = step->to;
  if (shuffle == NULL)
    return;
  const gsize scattered = shuffle->offset(shuffle->context, index);
  const gsize packed = index * shuffle->piece;
  *from = sched_slice(step->from, shuffle->packs ? scattered : packed, shuffle->piece);
  *to = sched_slice(step->to, shuffle->packs ? packed : scattered, shuffle->piece);
}

void
step_copy(const Step *step, const guint8 *from, guint8 *to)
{
  const gsize pieces = step_piece_count(step);
  for (gsize i = 0; i < pieces; i++) {
    Buf source, target;
    step_piece(step, i, &source, &target);
    memmove(to + (target.offset - step->to.offset), from + (source.offset - step->from.offset),
            source.length);
  }
}
