/* A run beside another job: that job's GOAL file, and the slowdown that it causes. */
#pragma once

#include "sim/network_models/background/script.h"
#include "sim/study/sweep/sweep.h"

/* Leaves *script NULL unless background.pattern names a GOAL file. */
gboolean background_read_script(const Settings *settings, Script **script, GError **error);

/* The run's time without the other job, from a process of its own whose output is dropped; 0 if
 * there is no other job or no such time. `argv` is as for job_new. */
Time background_time_alone(const Sweep *sweep, const Run *run, const MachineConfig *config,
                           const char *const *argv);
/* Adds the metric `slowdown`, unless `alone` is 0. */
void background_note_slowdown(Measurement *measurement, Time alone);
