/* Hashes of a rank's own state, to tell a loop that gets somewhere from one that only waits. */
#pragma once

#include "sim/program/preemption.h"
#include "sim/program/rank.h"

/* Of the program's stack and registers, from within the call that it made at `site`. */
guint64 fingerprint_locals(const Rank *rank, Site site);
/* Likewise, between two instructions. */
guint64 fingerprint_interrupted(const Rank *rank, const Interruption *interruption);
guint64 fingerprint_globals(const Rank *rank);
/* About how many bytes those of locals and globals read. */
gsize fingerprint_size(const Rank *rank);
