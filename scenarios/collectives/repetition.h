/* Whether a collective that has given the right bytes once must move them again to be believed. */
#pragma once

#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/sample_call.h"

/* Whether the verifier proves the result right under every timing. It is asked only where that is
 * cheaper than moving the payload. */
gboolean repetition_is_proved(SampleCall *sample, const AlgorithmChoice *choice,
                              const Settings *settings);
