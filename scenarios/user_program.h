/* A user's program as a scenario. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/program/program.h"

/* As program_open. The scenario lasts for the process, like the built-in ones. */
const Scenario *user_program_scenario(const char *path, const ProgramOptions *options,
                                      GError **error);
