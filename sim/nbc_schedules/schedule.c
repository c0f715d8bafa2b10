#include "sim/nbc_schedules/schedule_private.h"

#include <string.h>

/* ---- Storing ---- */

/* Moves `size` bytes to the end of the schedule's allocation. */
static gpointer
append(guint8 **end, gconstpointer items, gsize size)
{
  gpointer start = *end;
  if (size > 0)
    memcpy(start, items, size);
  *end += size;
  return start;
}

/* A counting sort of the edges by the step that they leave. */
static void
store_successors(Schedule *schedule, const Edge *edges, guint count)
{
  guint32 start = 0;
  for (int id = 0; id < schedule->step_count; id++) {
    const guint32 successors = schedule->steps[id].successors_end;
    schedule->steps[id].successors_end = start;
    start += successors;
  }
  for (guint i = 0; i < count; i++)
    schedule->successors[schedule->steps[edges[i].from].successors_end++] = edges[i].to;
}

static int
compare_waiters(gconstpointer one, gconstpointer other, gpointer unused G_GNUC_UNUSED)
{
  return (int) ((const Edge *) one)->to.step - (int) ((const Edge *) other)->to.step;
}

static void
order_by_waiter(Edge *edges, guint count)
{
  for (guint i = 1; i < count; i++)
    if (edges[i].to.step < edges[i - 1].to.step) {
      g_qsort_with_data(edges, (int) count, sizeof *edges, compare_waiters, NULL);
      return;
    }
}

Schedule *
schedule_from(Sched *sched)
{
  const gsize bufs = sched->bufs.count * sizeof(StoredBuf);
  const gsize shuffles = sched->shuffles.count * sizeof(Shuffle);
  const gsize steps = sched->steps.count * sizeof(StoredStep);
  const gsize footprint =
      sizeof(Schedule) + bufs + shuffles + steps + sched->edges.count * sizeof(Successor);

  Schedule *schedule = g_malloc(footprint);
  *schedule = (Schedule){.step_count = (int) sched->steps.count,
                         .shuffle_count = (int) sched->shuffles.count,
                         .footprint = footprint,
                         .slot_lengths = {[SLOT_SEND] = sched->outermost.input.length,
                                          [SLOT_RECV] = sched->outermost.output.length,
                                          [SLOT_SCRATCH] = sched->scratch_length}};
  guint8 *end = (guint8 *) (schedule + 1);
  schedule->bufs = append(&end, sched->bufs.items, bufs);
  schedule->shuffles = append(&end, sched->shuffles.items, shuffles);
  schedule->steps = append(&end, sched->steps.items, steps);
  schedule->successors = (Successor *) end;
  sched->shuffles.count = 0; /* their contexts are the schedule's now */

  order_by_waiter(sched->edges.items, sched->edges.count);
  store_successors(schedule, sched->edges.items, sched->edges.count);
  return schedule;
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
  for (int i = 0; i < schedule->shuffle_count; i++)
    g_free(schedule->shuffles[i].context);
  g_free(schedule);
}

/* ---- Reading ---- */

int
schedule_step_count(const Schedule *schedule)
{
  return schedule->step_count;
}

static Buf
buf_at(const Schedule *schedule, guint32 index)
{
  const StoredBuf *stored = &schedule->bufs[index];
  return (Buf){(Slot) stored->slot, stored->offset, stored->length};
}

Step
schedule_step(const Schedule *schedule, StepId id)
{
  const StoredStep *stored = &schedule->steps[id];
  Step step = {.kind = (StepKind) stored->kind, .peer = -1};

  switch (step.kind) {
  case STEP_SEND:
  case STEP_RECV:
    *(step.kind == STEP_SEND ? &step.from : &step.to) = buf_at(schedule, stored->message.data);
    step.bytes = schedule->bufs[stored->message.data].length;
    step.peer = stored->message.peer;
    step.tag = stored->message.tag;
    break;
  case STEP_COPY:
    step.from = buf_at(schedule, stored->copy.from);
    step.to = buf_at(schedule, stored->copy.to);
    if (stored->copy.shuffle > 0)
      step.shuffle = &schedule->shuffles[stored->copy.shuffle - 1];
    step.bytes = step.shuffle != NULL && step.shuffle->packs ? step.to.length : step.from.length;
    break;
  case STEP_REDUCE:
    step.from = buf_at(schedule, stored->reduce.left);
    step.right = buf_at(schedule, stored->reduce.right);
    step.to = buf_at(schedule, stored->reduce.result);
    step.bytes = step.to.length;
    break;
  case STEP_COMPUTE:
    memcpy(&step.duration, stored->duration, sizeof step.duration);
    break;
  case STEP_JOIN:
    break;
  }
  return step;
}

int
schedule_wait_count(const Schedule *schedule, StepId id)
{
  return (int) schedule->steps[id].waits;
}

const Successor *
schedule_successors(const Schedule *schedule, StepId id, int *count)
{
  const guint32 start = id > 0 ? schedule->steps[id - 1].successors_end : 0;
  *count = (int) (schedule->steps[id].successors_end - start);
  return schedule->successors + start;
}

gsize
schedule_slot_length(const Schedule *schedule, Slot slot)
{
  return schedule->slot_lengths[slot];
}

gsize
schedule_footprint(const Schedule *schedule)
{
  return schedule->footprint;
}

const char *
step_kind_name(StepKind kind)
{
  static const char *const names[] = {"send", "recv", "copy", "reduce", "compute", "join"};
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

void
schedule_prefetch(const Schedule *schedule, StepId id)
{
  const char *steps = (const char *) &schedule->steps[id];
  /* Buffers are stored in the order of their steps, so this guess is near. */
  const gsize bufs = (gsize) ((const char *) schedule->shuffles - (const char *) schedule->bufs);
  const char *buf = (const char *) schedule->bufs + bufs * id / schedule->step_count;

  for (int offset = 0; offset < 192; offset += 64) {
    __builtin_prefetch(steps + offset);
    __builtin_prefetch(buf + offset);
  }
}

Buf
schedule_sent_from(const Schedule *schedule, StepId id)
{
  for (StepId next = id; next < MIN(id + 3, schedule->step_count); next++)
    if (schedule->steps[next].kind == STEP_SEND)
      return buf_at(schedule, schedule->steps[next].message.data);
  return BUF_EMPTY;
}
