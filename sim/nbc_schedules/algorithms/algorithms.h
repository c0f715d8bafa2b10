/* The shipped algorithms: a folder per collective, and a file per algorithm. */
#pragma once

#include "fencepost/schedule.h"

#define ALGORITHM(row) extern const CollAlgorithm row;
#include "sim/nbc_schedules/algorithms/algorithms.def"
