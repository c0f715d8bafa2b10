/* Gives a schedule the packed bytes that it works on.
 *
 * A side whose blocks already lie end to end is used where it is. Any other is packed before the
 * first step or unpacked after the last. That is charged for blocks with a datatype that is not
 * contiguous; it is free for those that are merely displaced, which a library sends from where they
 * are. */
#pragma once

#include "sim/nbc_schedules/execution/call_arguments.h"
#include "sim/nbc_schedules/execution/executor.h"

/* Sets the plan's buffers and callbacks. A lack of memory is an ERROR_INPUT. */
gboolean staging_prepare(const CollectiveCall *call, ExecutionPlan *plan, GError **error);
/* Undoes that, for a plan that never started. */
void staging_discard(ExecutionPlan *plan);
