/* A profile as a person reads it. */
#pragma once

#include "sim/trace/profile/profile.h"

/* The costliest waits, and what would remove each. `time` is the run's. */
void profile_explain(GString *text, const Profile *profile, int ranks, Time time);
/* A table by call site, and one by rank. */
void profile_tabulate(GString *text, const Profile *profile, int ranks, Time time);
