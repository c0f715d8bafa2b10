/* Listens to a program's run and keeps its profile. Waiting has the meanings that Scalasca gives
 * it: from the start of a call until the start of the latest call, on another rank, that it needs.
 */
#pragma once

#include "sim/base/event.h"
#include "sim/trace/profile/profile.h"

typedef struct Profiler Profiler;

/* Observes the stream, which must emit nothing once this is freed. */
Profiler *profiler_new(EventStream *events, int ranks);
void profiler_free(Profiler *profiler);

/* Once, when the run has ended. A call that never returned counts until `now`. */
const Profile *profiler_stop(Profiler *profiler, Time now);
