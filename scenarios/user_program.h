/* A user's program as a scenario. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/program/program.h"

/* As program_open. The scenario lasts for the process, like the built-in ones. */
const Scenario *user_program_scenario(const char *path, const ProgramOptions *options,
                                      GError **error);

/* For such a scenario: "declared", "counted" or "measured". `repeats` says that the run must, as
 * under a seed. */
const char *user_program_compute_model(const Scenario *scenario, const Settings *settings,
                                       gboolean repeats);
gboolean user_program_is_unoptimised(const Scenario *scenario);
/* A line that tells the user what the model means for the times. */
const char *user_program_describe_compute(const char *model);
