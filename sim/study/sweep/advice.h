/* Notes on settings that do not do what the user probably meant. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* The sweep has its runs. */
void sweep_advise(const Sweep *sweep);
