/* The best that a simulated machine's network can do. */
#pragma once

#include "sim/hosts/machine.h"
#include "sim/nbc_schedules/analysis/lower_bound.h"

LowerBound machine_lower_bound(const MachineConfig *config, const CallSource *call,
                               gboolean uses_switches);
