/* A GOAL file as a scenario. Each rank runs its block as one nonblocking collective. */
#pragma once

#include "scenarios/scenario.h"

/* Whether the name ends in ".goal", in any letter case. */
gboolean is_goal_file(const char *path);
/* It lasts for the process. */
const Scenario *goal_scenario(const char *path, GError **error);
