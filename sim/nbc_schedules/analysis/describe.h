/* Steps and buffers in words. */
#pragma once

#include "sim/nbc_schedules/analysis/step_ref.h"

/* "output block 3", "bytes 0..7 of input block 0", "bytes 16..31 of the scratch space" */
char *describe_buf(const ScheduleSet *set, int rank, Buf buf);
/* "step 4 (send output block 3 to rank 5)" */
char *describe_step(const ScheduleSet *set, StepRef ref);

/* Each sets an ERROR_FAILED that begins with the algorithm and the rank, and returns FALSE. */
gboolean fail_at_rank(const ScheduleSet *set, int rank, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
gboolean fail_at_step(const ScheduleSet *set, StepRef ref, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
