/* The built-in scenarios that run one collective. */
#pragma once

#include "scenarios/collectives/estimate.h"

CollForm collective_scenario_call(const Scenario *scenario);

/* The call that a run makes, as sample_call_new takes it, with no topology yet. */
CollArgs collective_run_shape(Collective collective, const RunOutline *run);

/* The scenario's `admit`, with the whole of its estimate. */
gboolean collective_admit(const Scenario *scenario, const RunOutline *run, Estimate *estimate,
                          GError **error);
