/* The peers of Swing and of Bine trees. In step s an even rank goes 1, -1, 3, -5, 11... along the
 * ring and an odd one the other way, which is about two thirds of recursive doubling's distance. */
#pragma once

#include "sim/nbc_schedules/patterns/ports.h"

/* On a ring whose size is a power of two. */
int swing_peer(int index, int step, int size);

/* Which half of their data, 0 or 1, the index keeps in that step, while its peer keeps the other.
 */
int swing_half(int index, int step, int size);

/* Taking steps in rising order, each at most once, there is one way from any index to any other.
 * This is its first step. */
int swing_first_step(int from, int to, int size);

/* The steps take the torus's dimensions in turn. Each side must be a power of two. */
extern const PortScheme swing_scheme;

typedef enum {
  SWING_HALVING,      /* a reduce-scatter and an allgather */
  SWING_WHOLE_VECTOR, /* half the steps, but each rank adds in its own order */
} SwingForm;

/* Any side that is no power of two is folded onto one. */
void swing_allreduce(Sched *sched, const CollArgs *args, SwingForm form, PortUse use);
