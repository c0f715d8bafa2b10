/* The ranks that have the same place on their hosts, and so the same NIC. */
#pragma once

#include "sim/nbc_schedules/patterns/hierarchy.h"

/* For CollAlgorithm.lacks. */
const char *rails_lack(const CollArgs *args);

/* Reduces `part` over the ranks of this rank's rail, in place. */
StepId rail_allreduce(Sched *sched, const CollArgs *args, Buf part, StepId after);
