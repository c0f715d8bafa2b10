/* What a user should know of a sweep that is possible, but may not be the one that they meant. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* Fills in the sweep's warnings, and prints them. */
void sweep_advise(Sweep *sweep);
