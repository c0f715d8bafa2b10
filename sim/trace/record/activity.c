/* Spans for what a rank, its progress thread and its NIC do: calls, work and collectives. */
#include "sim/trace/record/parts.h"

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
  rank->in_call = rank->only_polls = TRUE;
  if (rank->call.place == NULL)
    return;
  if (rank->last_calls == NULL)
    rank->last_calls = g_hash_table_new(NULL, NULL);
  if (g_hash_table_insert(rank->last_calls, (gpointer) rank->call.place,
                          GSIZE_TO_POINTER(event->time)))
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
    before->repeats++;
    return;
  }
  const gboolean kept = sketch_keep(sketch, rank, rank->call);
  rank->last_poll = kept && rank->only_polls ? rank->spans->len : 0;
}

static void
describe_call(RankSketch *rank, int peer, guint64 bytes)
{
  rank->call.peer = peer >= 0 ? peer : NO_PEER;
  rank->call.bytes = bytes;
  rank->call.is_one_sided = TRUE;
  rank->only_polls = FALSE;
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

/* Those inside a fence or a window's set-up would crowd out what the program itself does. */
static void
add_step(Sketch *sketch, RankSketch *rank, const Event *event)
{
  const StepEvent *step = &event->step;
  Span span = span_of(event, SPAN_LOCAL_STEP, step->kind);

  if (g_hash_table_contains(sketch->window_calls, GSIZE_TO_POINTER(event->op)))
    return;
  if (step->peer >= 0) {
    span.kind = g_str_equal(step->kind, "send") ? SPAN_SEND_STEP : SPAN_RECEIVE_STEP;
    span.peer = step->peer;
  }
  span.bytes = step->bytes;
  sketch_keep(sketch, rank, span);
}

static void
begin_collective(Sketch *sketch, RankSketch *rank, const Event *event)
{
  Span span = span_of(
      event, SPAN_COLLECTIVE,
      trace_text(sketch->trace, "%s: %s", event->schedule.collective, event->schedule.algorithm));

  span.place = rank->in_call ? rank->call.place : NULL;
  sketch_open(rank, span, event->op);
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
