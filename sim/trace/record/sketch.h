/* A trace while its run is under way. */
#pragma once

#include "sim/base/event.h"
#include "sim/trace/trace.h"

/* These only add to what other events make the sketch keep. */
#define SKETCH_HINTS                                                                               \
  (EVENT_BIT(EVENT_SYNC_BEGIN) | EVENT_BIT(EVENT_SEND) | EVENT_BIT(EVENT_RECEIVE) |                \
   EVENT_BIT(EVENT_STEP_BEGIN))
#define SKETCH_EVENTS                                                                              \
  (EVENT_BIT(EVENT_CALL_BEGIN) | EVENT_BIT(EVENT_CALL_END) | EVENT_BIT(EVENT_WORK) |               \
   EVENT_BIT(EVENT_PACKET) | EVENT_BIT(EVENT_RANK_END) | EVENT_BIT(EVENT_SCHEDULE) |               \
   EVENT_BIT(EVENT_STEP) | EVENT_BIT(EVENT_SCHEDULE_END) | EVENT_BIT(EVENT_WINDOW) |               \
   EVENT_BIT(EVENT_RMA) | EVENT_BIT(EVENT_SYNC_END) | EVENT_BIT(EVENT_EPOCH) |                     \
   EVENT_BIT(EVENT_LOCK) | EVENT_BIT(EVENT_FINDING) | SKETCH_HINTS)

typedef struct Sketch Sketch;

Sketch *sketch_new(int ranks, const Selection *selection);
void sketch_free(Sketch *sketch);

/* `waited` is the event's wait for progress. */
void sketch_add(Sketch *sketch, const Event *event, Time waited);
/* Forgets what is over, and counts time from `origin`. */
void sketch_restart(Sketch *sketch, Time origin);
/* Keeps nothing more but findings, until the next restart. */
void sketch_stop(Sketch *sketch, Time end, gboolean failed);
/* After sketch_stop: marks the rank at the run's `end`, or at its own if that came first. */
void sketch_blame(Sketch *sketch, int rank, Time end, const char *reason);
/* Hands over the trace. The sketch can then only be freed. */
Trace *sketch_finish(Sketch *sketch);
