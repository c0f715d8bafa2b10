/* What osu_latency and osu_bw do between ranks 0 and 1, with no payload. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/study/calibration/samples.h"

/* Leaves as the measurement's time the sample's counterpart. */
gboolean osu_test_run(const Sample *sample, Job *job, Measurement *measurement, GError **error);
