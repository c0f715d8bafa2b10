/* The built-in scenarios that run one collective. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/nbc_schedules/collective.h"

/* The call that a run makes, as sample_call_new takes it, with no topology yet. */
CollArgs collective_run_shape(Collective collective, const RunOutline *run);
