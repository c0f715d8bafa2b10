/* The schedules that a run of a collective scenario follows, known without simulating it. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* Comparing the schedules of more ranks would take about as long as running them. */
#define COMPARED_RANKS_LIMIT 256

/* Whether every rank has the same steps, those of each kind in the same order and with the same
 * dependencies, in both runs, which differ at most in their algorithms and settings. FALSE for
 * other scenarios, and beyond the limit. */
gboolean runs_share_schedules(const Sweep *sweep, const Run *one, const Run *other);
