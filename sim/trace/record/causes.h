/* What enabled each event, kept small, and the walk back along it that finds the critical path. */
#pragma once

#include "sim/base/event.h"
#include "sim/trace/critical_path.h"

#define CAUSE_EVENTS                                                                               \
  (EVENT_BIT(EVENT_CALL_BEGIN) | EVENT_BIT(EVENT_CALL_END) | EVENT_BIT(EVENT_WORK) |               \
   EVENT_BIT(EVENT_PACKET) | EVENT_BIT(EVENT_DEPARTURE) | EVENT_BIT(EVENT_LOCK) |                  \
   EVENT_BIT(EVENT_BACKOFF))

typedef struct Causes Causes;

/* For the events after `first`. A path begins at `origin`. */
Causes *causes_new(int ranks, EventId first, Time origin);
void causes_free(Causes *causes);

/* `waited` is the event's wait for progress; `last_op` is the newest operation of the run. */
void causes_add(Causes *causes, const Event *event, Time waited, OpId last_op);

/* The event that ended last, up to the time. */
EventId causes_latest(const Causes *causes, Time time);
CriticalPath *causes_follow(const Causes *causes, EventId last, Time end);
