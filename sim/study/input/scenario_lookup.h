/* From what --scenario says to a Scenario. */
#pragma once

#include "scenarios/user_program.h"

/* A new NULL-ended array of the built-in scenarios. */
const Scenario **builtin_scenarios(void);

/* A built-in scenario, in any letter case, or else a file. It lasts for the process. */
const Scenario *scenario_lookup(const char *name, const ProgramOptions *options, GError **error);

static inline gboolean
scenario_is_builtin(const Scenario *scenario)
{
  return scenario->kind == SCENARIO_COLLECTIVE || scenario->kind == SCENARIO_RMA;
}
