/* Schedules as the text that kit/measure.c reads. */
#pragma once

#include "sim/nbc_schedules/schedule.h"

/* Appends one rank's part in a call of `bytes`. With no schedule, it asks for the overlap of the
 * library's own call. Fails on a step that point-to-point calls cannot do. */
gboolean schedule_text_append(GString *text, const CollArgs *args, guint64 bytes,
                              const char *algorithm, int ranks_per_host, const Schedule *schedule,
                              GError **error);
