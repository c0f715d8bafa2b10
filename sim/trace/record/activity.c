/* Spans for what a rank, its progress thread and its NIC do: calls, work and collectives. */
#include "sim/runtime/comm.h"
#include "sim/runtime/datatype.h"
#include "sim/trace/record/parts.h"

/* For each rank, in case the run fails before they end. A picture has rows for fewer. */
#define OPEN_STEP_LIMIT 16

static const char *const work_names[] = {
    [WORK_COMPUTE] = "computation", [WORK_SEND] = "send",        [WORK_RECEIVE] = "receive",
    [WORK_BOUNCE] = "copy",         [WORK_COPY] = "copy",        [WORK_REDUCE] = "reduce",
    [WORK_POLL] = "poll",           [WORK_LOCK] = "thread lock", [WORK_ATOMIC] = "atomic",
};

static Span
span_of(const Event *event, SpanKind kind, const char *name)
{
  return (Span){
      .start = event->start, .end = event->time, .name = name, .peer = NO_PEER, .kind = kind};
}

/* The span before `next`, if it ends just when `span` starts. */
static Span *
adjoining(const Sketch *sketch, const RankSketch *rank, guint next, const Span *span)
{
  Span *before = next > 0 && !sketch->stopped ? &g_array_index(rank->spans, Span, next - 1) : NULL;
  return before != NULL && before->end == span->start - sketch->origin ? before : NULL;
}

/* ---- Calls ---- */

static void
begin_call(Sketch *sketch, RankSketch *rank, const Event *event)
{
  rank->call = span_of(event, SPAN_CALL, event->call.name);
  rank->call.place = sketch_place(sketch, event->call.site);
  rank->call.opened = sketch->order;
  rank->in_call = rank->only_polls = TRUE;
  if (rank->call.place == NULL)
    return;
  if (rank->places == NULL)
    rank->places = g_hash_table_new(NULL, NULL);
  if (g_hash_table_add(rank->places, (gpointer) rank->call.place))
    sketch->last_change = MAX(sketch->last_change, event->time);
}

/* A loop of fruitless polls becomes one span. */
static void
end_call(Sketch *sketch, RankSketch *rank, Time end)
{
  Span *before = adjoining(sketch, rank, rank->last_poll, &rank->call);

  rank->in_call = FALSE;
  rank->call.end = rank->free_since = end;
  if (rank->only_polls && before != NULL && before->name == rank->call.name &&
      before->place == rank->call.place) {
    before->end = end - sketch->origin;
    before->closed = sketch->order;
    before->repeats++;
    return;
  }
  const gboolean kept = sketch_keep(sketch, rank, rank->call);
  rank->last_poll = kept && rank->only_polls ? rank->spans->len : 0;
}

/* A call with several peers names none. */
static void
describe_call(RankSketch *rank, int peer, guint64 bytes)
{
  Span *call = &rank->call;

  call->peer = peer >= 0 && (!call->communicates || call->peer == peer) ? peer : NO_PEER;
  call->bytes += bytes;
  call->communicates = TRUE;
  rank->only_polls = FALSE;
}

/* A receive's buffer says nothing of how much will come. */
static void
describe_message(RankSketch *rank, const Event *event)
{
  const MessageEvent *message = event->message;
  const TypedBuffer *buffer = &message->buffer;

  describe_call(rank,
                message->peer >= 0 ? comm_peer_world_rank(message->comm, message->peer) : NO_PEER,
                event->kind == EVENT_SEND ? buffer->count * buffer->type->size : 0);
}

void
activity_stop(Sketch *sketch, RankSketch *rank, Time end, gboolean failed)
{
  Span span = {.start = rank->free_since,
               .name = work_names[WORK_COMPUTE],
               .peer = NO_PEER,
               .kind = SPAN_COMPUTE};

  if (rank->in_call) {
    span = rank->call;
    span.kind = failed ? SPAN_STUCK_CALL : SPAN_CALL;
    span.unfinished = failed;
  } else if (failed && !rank->has_ended && rank->free_since < end) {
    sketch->last_change = end;
  } else {
    return;
  }
  span.end = end;
  sketch_keep(sketch, rank, span);
}

/* ---- Work ---- */

static SpanKind
kind_of_work(const RankSketch *rank, const WorkEvent *work)
{
  if (work->agent != AGENT_CPU)
    return work->agent == AGENT_THREAD ? SPAN_THREAD_WORK : SPAN_NIC_WORK;
  return work->kind == WORK_COMPUTE && !rank->in_call ? SPAN_COMPUTE : SPAN_WORK;
}

static void
add_work(Sketch *sketch, RankSketch *rank, const Event *event)
{
  const WorkEvent *work = &event->work;
  const gboolean looks = work->kind == WORK_POLL || work->kind == WORK_LOCK;
  const Span span = span_of(event, kind_of_work(rank, work), work_names[work->kind]);
  Span *before = adjoining(sketch, rank, rank->last_work[work->agent], &span);

  if (!looks)
    sketch->last_change = MAX(sketch->last_change, event->time);
  if (work->agent == AGENT_CPU) {
    rank->only_polls &= looks;
    rank->free_since = event->time;
  }
  if (span.start == span.end)
    return;
  /* Copying through an eager buffer is part of the send or the receive. */
  if (before != NULL && before->kind == span.kind &&
      (work->kind == WORK_BOUNCE || before->name == span.name ||
       (looks && before->name == work_names[WORK_POLL])))
    before->end = span.end - sketch->origin;
  else if (sketch_keep(sketch, rank, span))
    rank->last_work[work->agent] = rank->spans->len;
}

/* ---- Collectives ---- */

/* Returns its `opened`, or 0 if it was not kept open. */
static guint32
forget_open_step(RankSketch *rank, guint64 key)
{
  GList *link = rank->open_steps.head;

  while (link != NULL && ((const OpenSpan *) link->data)->key != key)
    link = link->next;
  if (link == NULL)
    return 0;

  g_autofree OpenSpan *open = link->data;
  g_queue_delete_link(&rank->open_steps, link);
  return open->span.opened;
}

/* Those inside a fence or a window's set-up would crowd out what the program itself does. */
static void
add_step(Sketch *sketch, RankSketch *rank, const Event *event)
{
  const StepEvent *step = &event->step;
  const guint64 key = (guint64) event->op << 32 | (guint32) step->index;
  Span span = span_of(event, SPAN_LOCAL_STEP, step->kind);

  if (g_hash_table_contains(sketch->window_calls, GSIZE_TO_POINTER(event->op)))
    return;
  if (step->peer >= 0) {
    span.kind = step_event_sends(step) ? SPAN_SEND_STEP : SPAN_RECEIVE_STEP;
    span.peer = step->peer;
  }
  span.bytes = step->bytes;
  if (event->kind == EVENT_STEP) {
    span.opened = forget_open_step(rank, key);
    sketch_keep(sketch, rank, span);
  } else if (rank->open_steps.length < OPEN_STEP_LIMIT) {
    sketch_open(sketch, &rank->open_steps, span, key);
  }
}

static void
begin_collective(Sketch *sketch, RankSketch *rank, const Event *event)
{
  Span span = span_of(
      event, SPAN_COLLECTIVE,
      trace_text(sketch->trace, "%s: %s", event->schedule.collective, event->schedule.algorithm));

  span.place = rank->in_call ? rank->call.place : NULL;
  if (rank->in_call)
    rank->call.communicates = TRUE;
  if (g_strcmp0(g_hash_table_lookup(sketch->window_calls, GSIZE_TO_POINTER(event->op)),
                SET_UP_LABEL) != 0)
    sketch_open(sketch, &rank->open, span, event->op);
}

void
activity_add(Sketch *sketch, RankSketch *rank, const Event *event)
{
  switch (event->kind) {
  case EVENT_CALL_BEGIN:
    begin_call(sketch, rank, event);
    break;
  case EVENT_CALL_END:
    end_call(sketch, rank, event->time);
    break;
  case EVENT_RMA:
    describe_call(rank, event->rma->target, event->rma->length);
    break;
  case EVENT_SEND:
  case EVENT_RECEIVE:
    describe_message(rank, event);
    break;
  case EVENT_SYNC_BEGIN: /* one that never ends still names its target */
    if (event->sync->kind != SYNC_MEMORY && event->sync->target >= 0)
      describe_call(rank, event->sync->target, 0);
    break;
  case EVENT_SYNC_END:
    if (event->sync->kind != SYNC_MEMORY)
      describe_call(rank, event->sync->target, 0);
    break;
  case EVENT_WORK:
    add_work(sketch, rank, event);
    break;
  case EVENT_SCHEDULE:
    begin_collective(sketch, rank, event);
    break;
  case EVENT_STEP_BEGIN:
  case EVENT_STEP:
    add_step(sketch, rank, event);
    break;
  case EVENT_SCHEDULE_END:
    sketch_close(sketch, rank, SPAN_COLLECTIVE, SPAN_COLLECTIVE, event->op, NO_PEER, event->time);
    break;
  case EVENT_RANK_END:
    rank->has_ended = TRUE;
    break;
  default:
    break;
  }
}
