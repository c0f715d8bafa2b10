/* The loops of the OSU benchmarks, on ranks 0 and 1. */
#pragma once

#include "sim/study/calibration/osu_tests.h"

/* Leaves as the measurement's time the latency that the benchmark prints, or the size over the
 * bandwidth that it prints. */
gboolean osu_replay(const OsuRun *run, Job *job, Measurement *measurement, GError **error);
