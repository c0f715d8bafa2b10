/* Repeating a run. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* The command line that does this run alone. It needs no settings file. */
char *run_command(const Sweep *sweep, const Run *run);
