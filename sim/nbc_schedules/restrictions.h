/* Which calls an algorithm can serve. */
#pragma once

#include "sim/nbc_schedules/collective.h"

/* All its restrictions, for a listing: "a commutative op, a power-of-two number of ranks", or "".
 */
char *algorithm_describe_needs(const CollAlgorithm *algorithm);
/* The first thing that it needs and the call lacks, "a commutative op", or NULL. The same at every
 * rank. Without a topology in `args`, restrictions on that are taken as met. */
const char *algorithm_lacks(const CollAlgorithm *algorithm, const CollArgs *args);
/* The same as an ERROR_INPUT: "iallgather's recursive-doubling needs a power-of-two number of..."
 */
gboolean algorithm_admits(const CollAlgorithm *algorithm, const CollArgs *args, GError **error);
