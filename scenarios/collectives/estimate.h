/* What a collective scenario will take to simulate. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/nbc_schedules/collective.h"

/* Of all ranks together. */
typedef struct {
  double memory;         /* in bytes */
  double packets, bytes; /* of the pure run */
  double in_flight;      /* about the most messages under way at once */
} Estimate;

/* Builds the schedules of a few ranks, and counts their buffers, scratch, steps and messages.
 * Fails as schedule_build does. */
gboolean estimate_run(const CollArgs *shape, const RunOutline *run, Estimate *estimate,
                      GError **error);

static inline guint64
estimate_memory(const Estimate *estimate)
{
  return (guint64) MIN(estimate->memory, (double) G_MAXINT64);
}
