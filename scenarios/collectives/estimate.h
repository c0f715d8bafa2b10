/* How much memory a collective scenario will take. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/nbc_schedules/collective.h"

/* Builds the schedules of a few ranks, and counts their buffers, scratch, steps and the messages
 * that they can have in flight. Fails as schedule_build does. */
gboolean estimate_memory(const CollArgs *shape, const RunOutline *run, guint64 *memory,
                         GError **error);
