/* GCC's OpenMP keeps a thread's team and settings in thread-local memory. The ranks share one
 * thread, and one may wait in MPI within a parallel region, so each has its own copy of that
 * memory. */
#pragma once

#include "sim/program/rank.h"

/* After the program is loaded. */
void openmp_begin(void);
void openmp_switch_to(Rank *rank);
