#include "sim/base/event.h"

void
events_observe(EventStream *stream, guint64 kinds, Observer notify, gpointer data)
{
  g_assert(stream->observer_count < EVENT_MAX_OBSERVERS);
  const int slot = stream->observer_count++;
  stream->observers[slot].kinds = kinds;
  stream->observers[slot].notify = notify;
  stream->observers[slot].data = data;
  stream->wanted |= kinds;
}

EventId
events_emit(EventStream *stream, Event *event)
{
  event->id = ++stream->last_id;
  for (int i = 0; i < stream->observer_count; i++)
    if (stream->observers[i].kinds & EVENT_BIT(event->kind))
      stream->observers[i].notify(event, stream->observers[i].data);
  return event->id;
}
