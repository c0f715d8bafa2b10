/* Allreduces that are a reduce to rank 0 and a bcast from there. */
#pragma once

#include "fencepost/schedule.h"

/* Gives the algorithm for the reduce, or for the bcast. */
typedef const CollAlgorithm *(*PhaseChoice)(const CollArgs *args);

void reduce_then_bcast(Sched *sched, const CollArgs *args, PhaseChoice choose);
