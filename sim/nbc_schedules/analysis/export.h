/* A collective's schedules as text. Each fails as schedule_build does. */
#pragma once

#include "sim/nbc_schedules/collective.h"

/* For LogGOPSim. Copies and reductions become `calc`, in ns, at host.copy and host.reduce. */
char *schedule_export_goal(const CollAlgorithm *algorithm, const CallSource *call,
                           const Settings *settings, GError **error);

/* For Graphviz: a box of steps per rank, with arrows for dependencies and messages. */
char *schedule_export_dot(const CollAlgorithm *algorithm, const CallSource *call, GError **error);
