/* Polls that are not made one by one, since each would do just what the last one did. */
#pragma once

#include "sim/base/event.h"

/* Not in EventKind, since an observer that asks for it agrees to miss calls: it sees no other
 * event of the repeated ones, and their time as the program's own work. */
#define EVENT_REPEATS EVENT_KIND_COUNT

/* The rank has made its latest call `count` more times, with the same outcome and duration. */
typedef struct {
  Event event;
  guint64 count;
  /* If not 0, from each to the next. Else the last ended at event.time and, if there are several,
   * the one before it at event.start. */
  Time period;
} RepeatsEvent;

static inline gboolean
events_need_every_call(const EventStream *stream)
{
  const guint64 of_calls = EVENT_BIT(EVENT_CALL_END) | EVENT_BIT(EVENT_WORK);

  for (int i = 0; (stream->wanted & of_calls) != 0 && i < stream->observer_count; i++) {
    const guint64 kinds = stream->observers[i].kinds;
    if ((kinds & of_calls) != 0 && (kinds & EVENT_BIT(EVENT_REPEATS)) == 0)
      return TRUE;
  }
  return FALSE;
}

static inline void
events_emit_repeats(EventStream *stream, RepeatsEvent repeats)
{
  repeats.event.kind = EVENT_REPEATS;
  if (repeats.count > 0 && events_wanted(stream, EVENT_REPEATS))
    events_emit(stream, &repeats.event);
}
