/* From options to the values of a sweep's axes, with their defaults. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* Values that stand for an option that was not given. */
#define RANKS_TO_FILL 0
#define NO_SEED (-1)

/* Fills in all but the assignments. An axis that cannot affect the scenario gets one value. */
gboolean axes_read(Sweep *sweep, GError **error);
void axes_clear(SweepAxes *axes);
