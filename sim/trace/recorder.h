/* Listens to a run, and afterwards gives its critical path and its trace. */
#pragma once

#include "sim/base/event.h"
#include "sim/trace/trace.h"

/* A recorder stops listening after this many events, which take up to 3 GiB. */
#define RECORDER_EVENT_LIMIT 50000000

typedef struct Recorder Recorder;

typedef struct {
  int ranks;
  Time thread_wakeup;
  /* Of a built-in scenario, record the overlap run if there is one, and not the pure run. */
  gboolean overlap_run;
  gboolean finds_path;
  const Selection *selection; /* NULL if no trace is wanted */
} RecorderConfig;

/* Observes the stream, which must emit nothing once this is freed. */
Recorder *recorder_new(EventStream *events, const RecorderConfig *config);
void recorder_free(Recorder *recorder);

/* Says that the run has ended. `now` is the machine's clock. */
void recorder_stop(Recorder *recorder, Time now, gboolean failed);
gboolean recorder_holds_overlap_run(const Recorder *recorder);

/* After recorder_stop. NULL if it was not asked for, or the run had too many events. */
CriticalPath *recorder_critical_path(const Recorder *recorder);
/* These come after recorder_stop, once, and only with a selection. */
/* Marks where the rank made the run fail. */
void recorder_blame(Recorder *recorder, int rank, const char *reason);
Trace *recorder_take_trace(Recorder *recorder);
