/* What watches a run and adds to its results: the checker, timelines, --explain, --links. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/study/sweep/sweep.h"

/* One run, in its own process. */
typedef struct {
  const Sweep *sweep;
  const Run *run;
  Job *job;                       /* job_config gives its events, platform and settings */
  const Measurement *measurement; /* filled in when the scenario has ended */
  const GError *failure;          /* why it ended badly, or NULL */
  JsonObject *fields;             /* for the run's record; they replace those of the same name */
  GString *explanation;           /* whole lines, printed after the table */
} RunContext;

/* Any function may be NULL. */
typedef struct {
  /* Once, in the first process, before any run: refuses bad options and unwritable files. */
  gboolean (*prepare)(const Sweep *sweep, GError **error);
  /* Before the scenario starts. Returns the observer's state. */
  gpointer (*attach)(const RunContext *context);
  /* When it has ended, well or badly. Findings may still be emitted. */
  gboolean (*finish)(gpointer state, const RunContext *context, GError **error);
  /* After the job has been freed, for a state that is not NULL. */
  GDestroyNotify release;
} RunObserver;

extern const RunObserver checker_observer;
extern const RunObserver collective_explainer;
extern const RunObserver links_writer;
extern const RunObserver profile_observer;
extern const RunObserver schedule_writer;
extern const RunObserver trace_observer;
extern const RunObserver user_algorithm_checker;
extern const RunObserver user_protocol_checker;
