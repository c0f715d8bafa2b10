/* Multiplying a sweep's axes into its runs. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* Fills in the setups and the runs, or refuses the first run that cannot be done. */
gboolean sweep_expand(Sweep *sweep, GError **error);
