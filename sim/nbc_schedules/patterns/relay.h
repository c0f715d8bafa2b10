/* Recursive doubling on any number of ranks without folding, as MPICH and Open MPI do it. In each
 * round two aligned runs of members swap. If the line ends within the upper run, some of the lower
 * have no partner, and get the upper run's message from those that have. */
#pragma once

#include "sim/nbc_schedules/patterns/line.h"

/* How many members the run of at most `run` from `first` has. */
static inline int
run_length(const Line *line, int first, int run)
{
  return CLAMP(line->size - first, 0, run);
}

/* After the round's swap. A member without a partner receives `landing`, and one that passes the
 * message on sends `message`. */
StepId relay_to_unpaired(Sched *sched, const Line *line, int run, Buf message, Buf landing,
                         StepId after);
