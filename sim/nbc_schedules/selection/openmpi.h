/* Open MPI 4.1.4: coll/tuned and coll/basic for blocking calls, and libnbc for the others. */
#pragma once

#include "sim/nbc_schedules/selection/library.h"

extern const Library openmpi_library;

/* Whether it is made of other collectives, which a rules file also chooses. */
gboolean openmpi_is_composite(const CollAlgorithm *algorithm);
