/* A message or a barrier orders two ranks, but MPI does not promise that it makes one's stores to a
 * shared window visible to the other. Only a synchronisation call on a window does. */
#pragma once

#include "sim/check/rma/access.h"
#include "sim/check/rma/part.h"

/* The rank's stores so far will be visible to whoever learns what it does next. */
void memory_barriers_release(CheckedRank *rank);
/* It sees the stores that it knows of now. */
void memory_barriers_acquire(CheckedRank *rank);
/* For two ranks' own accesses, of which the store is ordered first. */
void memory_barriers_check(Checker *checker, const Access *store, const Access *later);
