#include "sim/study/protocols/story.h"

#include "sim/trace/recorder.h"

#define STEPS_SHOWN 120

struct Story {
  World *world;
  EventStream drawn; /* the world's events, at the times of their steps */
  Selection everything;
  Recorder *recorder;
  GString *text;
  int step; /* of the last line */
};

/* NULL for an event that is not told. */
static char *
tell(const Event *event)
{
  const LockEvent *lock = &event->lock;

  switch (event->kind) {
  case EVENT_PACKET:
    if (g_str_equal(event->packet.label, "barrier") || g_str_equal(event->packet.label, "sum"))
      return g_strdup_printf("the %s is over at rank %d", event->packet.label,
                             event->packet.target);
    return g_strdup_printf("\"%s\" from rank %d reaches rank %d", event->packet.label, event->rank,
                           event->packet.target);
  case EVENT_CALL_BEGIN:
    return g_strdup_printf("rank %d calls %s", event->rank, event->call.name);
  case EVENT_RANK_END:
    return g_strdup_printf("rank %d is through", event->rank);
  case EVENT_LOCK:
    return lock->change == LOCK_REQUESTED
               ? NULL
               : g_strdup_printf("rank %d %s", event->rank,
                                 lock->change == LOCK_GRANTED ? "has the lock"
                                                              : "gives up the lock");
  default:
    return NULL;
  }
}

static void
observe(const Event *event, gpointer data)
{
  Story *story = data;
  const int step = world_steps(story->world);
  g_autofree char *words = step <= STEPS_SHOWN ? tell(event) : NULL;
  Event timed = *event;

  if (event->kind != EVENT_PACKET && event->kind != EVENT_CALL_END)
    timed.start = timed.time = event->kind == EVENT_WINDOW ? 0 : step * WORLD_STEP_TIME;
  events_emit(&story->drawn, &timed);

  if (words != NULL && step == story->step)
    g_string_append_printf(story->text, "; %s", words);
  else if (words != NULL)
    g_string_append_printf(story->text, "\n%5d  %s", story->step = step, words);
  else if (step > STEPS_SHOWN && story->step <= STEPS_SHOWN)
    g_string_append_printf(story->text, "\n%5d  ...", story->step = step);
}

Story *
story_new(World *world, EventStream *events, int ranks)
{
  Story *story = g_new(Story, 1);

  *story = (Story){.world = world, .everything = {.to = TIME_LIMIT}, .text = g_string_new(NULL)};
  story->recorder = recorder_new(
      &story->drawn, &(RecorderConfig){.ranks = ranks, .selection = &story->everything});
  events_observe(events, story->drawn.wanted, observe, story);
  return story;
}

void
story_free(Story *story)
{
  recorder_free(story->recorder);
  g_string_free(story->text, TRUE);
  g_free(story);
}

const char *
story_text(const Story *story)
{
  return story->text->str;
}

Trace *
story_take_trace(Story *story, const char *flaw, int rank)
{
  recorder_stop(story->recorder, world_steps(story->world) * WORLD_STEP_TIME, TRUE);
  if (rank >= 0)
    recorder_blame(story->recorder, rank, flaw);

  Trace *trace = recorder_take_trace(story->recorder);
  if (rank < 0)
    g_ptr_array_add(trace->notes, (gpointer) trace_text(trace, "The flaw: %s.", flaw));
  g_ptr_array_add(trace->notes, (gpointer) trace_text(
                                    trace, "Only the order matters: each step is drawn as 1 µs."));
  return trace;
}
