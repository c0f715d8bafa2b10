/* How much a scenario will send, as far as that is known before it runs. */
#pragma once

#include "scenarios/scenario.h"

/* Of all ranks together, in one run of the measured part. */
typedef struct {
  double packets, bytes;
  double under_way; /* about the most messages at once */
} Volume;

/* Right within a small factor. All is 0 for a user's program, and for a run that is refused. */
Volume scenario_volume(const Scenario *scenario, const RunOutline *run);
