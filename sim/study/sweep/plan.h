/* From a command line's options to its sweep. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* The options must outlast it. */
Sweep *sweep_new(const Options *options, GError **error);
void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)
