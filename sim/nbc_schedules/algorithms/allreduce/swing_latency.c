/* The sets of ranks whose sums meet overlap from rank to rank, so no order of operands can give
 * all ranks the same rounding. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/swing.h"

static void
build(Sched *sched, const CollArgs *args)
{
  swing_allreduce(sched, args, SWING_WHOLE_VECTOR, ALL_PORTS);
}

const CollAlgorithm allreduce_swing_latency = {
    .name = "swing-latency",
    .collectives = "iallreduce",
    .summary = "swaps everything with Swing's peers, on all ports of a torus",
    .build = build,
    .needs = NEEDS_COMMUTATIVE | NEEDS_EXACT,
    .works_in_place = true,
};
