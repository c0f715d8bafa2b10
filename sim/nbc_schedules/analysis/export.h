/* A collective's schedules as text. Each fails as schedule_build does. */
#pragma once

#include "sim/nbc_schedules/collective.h"
#include "sim/nbc_schedules/schedule.h"

/* Gives the time of a STEP_COPY or a STEP_REDUCE. */
typedef struct {
  Time (*time_of)(const Step *step, gconstpointer data);
  gconstpointer data;
} StepTimer;

/* For LogGOPSim. Copies and reductions become `calc`, in ns. */
char *schedule_export_goal(const CollAlgorithm *algorithm, const CallSource *call, StepTimer timer,
                           GError **error);

/* For Graphviz: a box of steps per rank, with arrows for dependencies and messages. */
char *schedule_export_dot(const CollAlgorithm *algorithm, const CallSource *call, GError **error);
