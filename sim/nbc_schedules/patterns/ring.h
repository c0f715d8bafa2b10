/* Phases that pass parts around a line, a round at a time. Member i owns part i. */
#pragma once

#include "sim/nbc_schedules/patterns/parts.h"

/* Leaves the reduction of the own part in `result`, which may be that part of the input. */
StepId ring_reduce_scatter(Sched *sched, const Line *ring, const Parts *input, Buf result,
                           StepId after);

/* Starts with the own part in its place. */
StepId ring_allgather(Sched *sched, const Line *ring, const Parts *vector, StepId after);
