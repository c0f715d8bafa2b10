/* How long a run will take to simulate, as far as that is known before it starts. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* A new sentence if the run would take an hour or more, which names a cheaper model; else NULL. */
char *duration_warning(const Sweep *sweep, const Run *run);
