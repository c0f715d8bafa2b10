/* The parts of a proof. Each fails with an ERROR_FAILED that names the flaw. */
#pragma once

#include "sim/nbc_schedules/analysis/schedule_set.h"

/* No two steps of the rank use the same bytes, one of them writing, unless one waits for the other.
 * So the result is the same for every timing, and it is enough to try one. */
gboolean prove_no_conflicts(const ScheduleSet *set, int rank, GError **error);

/* The same for the bytes that puts and gets use at their peers. Each of those also comes after its
 * handshake, stays within the peer's slots, and is over before the peer leaves. */
gboolean prove_remote_accesses(const ScheduleSet *set, GError **error);

/* With synchronous sends every step runs, and every output is right. */
gboolean prove_outputs(const ScheduleSet *set, GError **error);

/* With synchronous sends every step runs, and with buffered ones no rank ends before all began. */
gboolean prove_barrier(const ScheduleSet *set, GError **error);
