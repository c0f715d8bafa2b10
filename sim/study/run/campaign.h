/* Doing the runs of a sweep, or of this shard of it, and gathering what they give. */
#pragma once

#include "sim/study/run/journal.h"

typedef struct {
  guint index; /* in the sweep */
  JsonObject *record;
  char *explanation;
} FinishedRun;

typedef struct {
  const Sweep *sweep;
  guint planned;
  GArray *finished;         /* of FinishedRun, in the sweep's order; those that failed too */
  JsonObject *metric_units; /* the MetricUnit of each field that is the scenario's own */
  guint killed;             /* runs that died without a report, which --resume would try again */
  int status;               /* the worst of the runs' */
  int signal;               /* that cut the campaign short, or 0 */
} Campaign;

/* Passes on each run's output and errors as its turn comes. Under --explore, the first run that
 * fails is the last. It records runs in the journal, which may be NULL, and skips those kept there.
 */
Campaign *campaign_run(const Sweep *sweep, int jobs, Journal *journal, GError **error);
void campaign_free(Campaign *campaign);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Campaign, campaign_free)
