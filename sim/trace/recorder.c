#include "sim/trace/recorder.h"

#include "sim/trace/record/causes.h"
#include "sim/trace/record/sketch.h"

struct Recorder {
  RecorderConfig config;
  const EventStream *events;
  Causes *causes;
  Sketch *sketch;       /* or NULL */
  Time *computed_until; /* per rank */

  enum {
    LISTENING,
    REGION_OVER,
    FULL
  } state;
  gboolean in_overlap_run, failed;
  guint64 event_count;
  Time origin, end;
  EventId end_cause;
};

/* How long what a WORK_RECEIVE takes lay there only because nobody was looking. */
static Time
wait_for_progress(const Recorder *recorder, const Event *event)
{
  if (event->kind != EVENT_WORK || event->work.kind != WORK_RECEIVE)
    return 0;

  const Time lay = event->start - event->work.ready;
  switch (event->work.agent) {
  case AGENT_CPU:
    return CLAMP(recorder->computed_until[event->rank] - event->work.ready, 0, lay);
  case AGENT_THREAD:
    return MIN(recorder->config.thread_wakeup, lay);
  default:
    return 0;
  }
}

static void
begin_region(Recorder *recorder, const Event *event)
{
  recorder->state = LISTENING;
  recorder->in_overlap_run = event->region == REGION_OVERLAP_BEGIN;
  recorder->event_count = 0;
  recorder->origin = recorder->end = event->time;
  recorder->end_cause = 0;
  causes_free(recorder->causes);
  recorder->causes = causes_new(recorder->config.ranks, event->id, event->time);
  if (recorder->sketch != NULL)
    sketch_restart(recorder->sketch, event->time);
}

static void
stop_listening(Recorder *recorder, Time end)
{
  recorder->end = end;
  if (recorder->sketch != NULL)
    sketch_stop(recorder->sketch, end, recorder->failed);
}

static void
on_region(Recorder *recorder, const Event *event)
{
  const gboolean of_overlap =
      event->region == REGION_OVERLAP_BEGIN || event->region == REGION_OVERLAP_END;

  if (of_overlap && !recorder->config.overlap_run)
    return;
  if (event->region == REGION_PURE_BEGIN || event->region == REGION_OVERLAP_BEGIN) {
    begin_region(recorder, event);
  } else if (recorder->state == LISTENING) {
    recorder->state = REGION_OVER;
    recorder->end_cause = event->cause;
    stop_listening(recorder, event->time);
  }
}

static void
follow_causes(Recorder *recorder, const Event *event, Time waited)
{
  if (event->kind == EVENT_RANK_END && event->time >= recorder->end) {
    recorder->end = event->time;
    recorder->end_cause = event->cause;
  }
  if (recorder->config.finds_path)
    causes_add(recorder->causes, event, waited, recorder->events->last_op);
  if (++recorder->event_count == RECORDER_EVENT_LIMIT) {
    recorder->state = FULL;
    stop_listening(recorder, event->time);
  }
}

static void
on_event(const Event *event, gpointer data)
{
  Recorder *recorder = data;
  const Time waited = wait_for_progress(recorder, event);

  if (event->kind == EVENT_REGION) {
    on_region(recorder, event);
    return;
  }
  if (event->kind == EVENT_WORK && event->work.kind == WORK_COMPUTE &&
      event->work.agent == AGENT_CPU)
    recorder->computed_until[event->rank] = event->time;
  /* An epoch may open between two regions, so the sketch hears of everything. */
  if (recorder->sketch != NULL)
    sketch_add(recorder->sketch, event, waited);
  if (recorder->state == LISTENING && !(EVENT_BIT(event->kind) & SKETCH_HINTS))
    follow_causes(recorder, event, waited);
}

Recorder *
recorder_new(EventStream *events, const RecorderConfig *config)
{
  Recorder *recorder = g_new(Recorder, 1);
  guint64 kinds = CAUSE_EVENTS | EVENT_BIT(EVENT_REGION) | EVENT_BIT(EVENT_RANK_END);

  *recorder = (Recorder){.config = *config,
                         .events = events,
                         .causes = causes_new(config->ranks, events->last_id, 0),
                         .computed_until = g_new0(Time, config->ranks)};
  if (config->selection != NULL) {
    recorder->sketch = sketch_new(config->ranks, config->selection);
    kinds |= SKETCH_EVENTS;
  }
  events_observe(events, kinds, on_event, recorder);
  return recorder;
}

void
recorder_free(Recorder *recorder)
{
  causes_free(recorder->causes);
  g_clear_pointer(&recorder->sketch, sketch_free);
  g_free(recorder->computed_until);
  g_free(recorder);
}

void
recorder_stop(Recorder *recorder, Time now, gboolean failed)
{
  if (recorder->state != LISTENING)
    return;
  /* No rank's end explains why a failed run lasted longer than that. */
  if (now > recorder->end)
    recorder->end_cause = causes_latest(recorder->causes, now);
  recorder->failed = failed;
  stop_listening(recorder, MAX(now, recorder->end));
}

gboolean
recorder_holds_overlap_run(const Recorder *recorder)
{
  return recorder->in_overlap_run;
}

CriticalPath *
recorder_critical_path(const Recorder *recorder)
{
  return recorder->state == FULL || !recorder->config.finds_path
             ? NULL
             : causes_follow(recorder->causes, recorder->end_cause, recorder->end);
}

void
recorder_blame(Recorder *recorder, int rank, const char *reason)
{
  sketch_blame(recorder->sketch, rank, recorder->end, reason);
}

Trace *
recorder_take_trace(Recorder *recorder)
{
  Trace *trace = sketch_finish(recorder->sketch);

  trace->path = recorder_critical_path(recorder);
  if (recorder->state == FULL)
    g_ptr_array_add(trace->notes,
                    (gpointer) trace_text(
                        trace, "The run went on, but recording stops after %d million events.",
                        RECORDER_EVENT_LIMIT / 1000000));
  return trace;
}
