/* The harness's book-keeping: each rank's times in the two runs, and the figures made of them. */
#pragma once

#include "scenarios/scenario.h"

typedef struct {
  Time began;
  Time pure;
  Time compute, overall; /* of the overlap run */
} RankTimes;

typedef struct {
  Job *job;
  const Workload *workload;
  Measurement *measurement;
  RankTimes *times;
  int runs_done;
  int ended, serving; /* ranks, in this run */
  gboolean running;
  gboolean computes; /* the scenario has a place for computation */
  Time region_start, last_end;
  EventId last_cause;
} Stopwatch;

void stopwatch_init(Stopwatch *watch, Job *job, const Workload *workload, Measurement *measurement);
/* If the pure run broke off, this records it as far as it got. */
void stopwatch_clear(Stopwatch *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stopwatch, stopwatch_clear)

gboolean stopwatch_has_next_run(const Stopwatch *watch);
gboolean stopwatch_in_overlap_run(const Stopwatch *watch);

/* For machine_align, before and after the region. */
Callback stopwatch_open_region(Stopwatch *watch);
Callback stopwatch_close_region(Stopwatch *watch);
void stopwatch_rank_begins(Stopwatch *watch, Endpoint *endpoint);
void stopwatch_rank_ends(Stopwatch *watch, Endpoint *endpoint);
void stopwatch_rank_serves(Stopwatch *watch);
gboolean stopwatch_all_have_ended(const Stopwatch *watch);

/* Slice `index` of `count` of a rank's computation. They add up to it exactly. */
Time stopwatch_slice(const Stopwatch *watch, int rank, gint64 index, gint64 count);

/* Takes the description of wrong data, which is NULL when the data was right. */
void stopwatch_verify(Stopwatch *watch, char *wrong);
