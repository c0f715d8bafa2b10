/* The measuring harness of the built-in scenarios: the pure run, then the overlap run of the OSU
 * and IMB benchmarks. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/nbc_schedules/schedule.h"
#include "sim/runtime/request.h"

/* ---- One nonblocking operation per rank, driven by callbacks with no stack ---- */

typedef struct {
  const char *call; /* static, for timelines: "MPI_Ialltoall" */
  /* Before each of the two runs: makes and fills the rank's buffers, and sends nothing. `state` is
   * NULL the first time, and then what this returned. */
  gpointer (*prepare)(Process *process, gpointer state, gconstpointer plan);
  /* Inside the call, with its operation begun. NULL once it has aborted the run. */
  Request *(*start)(gpointer state);
  /* After each run, unless there is no data: NULL, or a new string on the first wrong byte. NULL
   * if there is nothing to compare. */
  char *(*check)(gpointer state);
  void (*release)(gpointer state);
  gboolean blocking; /* the one call also waits, and there is no overlap run */
} Operation;

gboolean harness_run_operation(Job *job, const Operation *operation, gconstpointer plan,
                               const Workload *workload, Measurement *measurement, GError **error);

/* ---- One schedule per rank, with no payload and no overlap run ---- */

typedef struct {
  const char *call; /* static, for timelines */
  ScheduleEvent names;
  Schedule *(*build)(gconstpointer data, int rank);
  gconstpointer data;
} BareSchedules;

gboolean harness_run_schedules(Job *job, const BareSchedules *schedules, Measurement *measurement,
                               GError **error);

/* ---- An ordinary MPI program, which marks what to measure ---- */

typedef struct Harness Harness;

/* Every rank calls `main` on a small stack; it calls MPI_Init and MPI_Finalize itself. `shared` is
 * for gathering figures. */
gboolean harness_run_program(Job *job, void (*main)(Harness *harness, gpointer shared),
                             gpointer shared, const Workload *workload, Measurement *measurement,
                             GError **error);

const Workload *harness_workload(const Harness *harness);
const Settings *harness_settings(const Harness *harness);
/* The running rank's clock, at no cost. */
Time harness_now(Harness *harness);

/* Every rank runs the measured region as
 *
 *   while (harness_next_run(harness)) {   the pure run, then the overlap run if there is one
 *     ...fill the buffers...
 *     harness_begin(harness);             all ranks leave this together
 *     ...start...
 *     harness_compute(harness, 1, test);
 *     ...complete...
 *     harness_end(harness);
 *     ...compare...
 *   }
 *
 * A scenario that never calls harness_compute has no overlap run. */
gboolean harness_next_run(Harness *harness);
void harness_begin(Harness *harness);
/* Nothing in the pure run; else the computation, with `test` called for each poll. A region that
 * repeats its exchange calls this `parts` times, and each gets its share. */
void harness_compute(Harness *harness, int parts, Callback test);
void harness_end(Harness *harness);
/* In place of harness_end, for a rank that only serves the others and does not count in the time.
 * Until they have all ended it computes for `busy` and calls `test` in turn; with no `busy`, it
 * waits inside MPI. */
void harness_serve(Harness *harness, Time busy, Callback test);

/* All ranks leave this together, as they do harness_begin, but no measured region opens. */
void harness_align(Harness *harness);

/* Reports a comparison of data. The message is used only if it is not right. */
void harness_verify(Harness *harness, gboolean right, const char *format, ...) G_GNUC_PRINTF(3, 4);
