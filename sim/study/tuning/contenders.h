/* The algorithms of a library, with the parameters that are worth trying. */
#pragma once

#include "sim/study/tuning/tuning.h"

typedef struct {
  Pick pick;
  CollRules *rules; /* that run the pick or refuse the call; NULL for MPICH's `nb` */
} Contender;

/* Of Contender. `names` are the only algorithms to take, or NULL. */
GArray *contenders_new(const Tuning *tuning, RaceKey key, char *const *names);

/* Whether its segments are a sensible cut of that many bytes. */
gboolean contender_suits(const Contender *contender, guint64 bytes);

/* Whether Open MPI would give a wrong result with the algorithm, if an op is not commutative. */
gboolean breaks_rank_order(const Tuning *tuning, CollForm call, const LibraryAlgorithm *algorithm);
/* As users type them: without regard to case, and with - for _. */
gboolean algorithm_is_called(const LibraryAlgorithm *algorithm, const char *name);
