/* What a collective costs its rank besides its messages, copies and reductions. */
#pragma once

#include "sim/base/transport.h"
#include "sim/nbc_schedules/schedule.h"

/* Setting it up. An allocator returns a large block to the system when it is freed, so each call
 * then pays for the page faults of its scratch memory. */
void overheads_charge_setup(Endpoint *endpoint, const Schedule *schedule);

/* Finding the blocks of a STEP_COPY that has a shuffle. */
void overheads_charge_blocks(Endpoint *endpoint, const Schedule *schedule, StepId id);
