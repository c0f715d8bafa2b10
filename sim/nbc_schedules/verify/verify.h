/* Proves an algorithm right without simulating it. */
#pragma once

#include "sim/base/transport.h"
#include "sim/nbc_schedules/collective.h"

#define VERIFY_DEFAULT_RANKS 33 /* `simulate verify` tries from 1 to this many */
#define VERIFY_MAX_RANKS 1024

/* Proves the schedules of one call: every send has its receive, nothing deadlocks when sends are
 * synchronous, no unordered steps conflict, and every output holds the right contributions in an
 * allowed order. A flaw is an ERROR_FAILED that names the rank, the step and the block. Neighbours
 * must be those of a periodic Cartesian grid. */
gboolean verify_call(const CollAlgorithm *algorithm, const CallSource *call, GError **error);

typedef struct {
  Collective collective;
  const CollAlgorithm *algorithm; /* NULL for whichever `auto` picks */
  int ranks;
  const Settings *settings;
  const Layout *layout; /* of the ranks on --platform; NULL to try several made-up ones */
} VerifyRequest;

typedef struct {
  int proved;          /* calls */
  const char *lacking; /* if none was proved: what the algorithm needs, as algorithm_lacks says */
} VerifyOutcome;

/* Proves all the calls on that many ranks that the algorithm admits, out of: several roots, lengths
 * (none, fewer elements than ranks, uneven, several segments), kinds of op and topologies, in place
 * and not. Stops at the first flaw, and says in the error which call had it. More than
 * VERIFY_MAX_RANKS is ERROR_INPUT. */
gboolean verify_algorithm(const VerifyRequest *request, VerifyOutcome *outcome, GError **error);
