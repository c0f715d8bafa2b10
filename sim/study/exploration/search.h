/* Running one execution of each class, side by side, up to the first that fails. */
#pragma once

#include "sim/study/exploration/scheduler.h"
#include "sim/study/sweep/sweep.h"

typedef struct {
  gint64 executions;
  double seconds;
} SearchLimits;

typedef struct {
  guint executions;                  /* of different classes */
  guint untried;                     /* at a limit: at most so many races were left to reverse */
  guint courses[COURSE_STALLED + 1]; /* how many runs took each */
  gboolean has_example;              /* the first execution came to its end */
  guint gaps;                        /* a bit for each Gap */
  GArray *counterexample;            /* its guide, or NULL; the caller's */
  gboolean was_refused;              /* that run failed for bad input */
  int signal;                        /* that interrupted it, or 0 */
} SearchResult;

/* The result does not depend on `jobs`, unless time runs out. */
gboolean search_executions(const Sweep *sweep, int jobs, SearchLimits limits, SearchResult *result,
                           GError **error);
