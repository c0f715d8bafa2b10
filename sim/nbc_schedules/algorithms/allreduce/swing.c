/* De Sensi, Bonato, Saam and Hoefler, "Swing: Short-cutting Rings for Higher Bandwidth
 * Allreduce", NSDI 2024. */
#include "sim/nbc_schedules/patterns/swing.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"

static void
build(Sched *sched, const CollArgs *args)
{
  swing_allreduce(sched, args, SWING_HALVING, ALL_PORTS);
}

const CollAlgorithm allreduce_swing = {
    .name = "swing",
    .collectives = "iallreduce",
    .summary = "halves and doubles over Swing's peers, on all ports of a torus",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .works_in_place = true,
};
