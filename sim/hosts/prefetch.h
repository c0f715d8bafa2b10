/* With thousands of ranks, each event finds its rank's state gone from the processor's cache. This
 * asks for it a few timers ahead. It changes nothing but the simulator's own speed. */
#pragma once

#include "sim/hosts/node.h"

/* Fewer ranks than this stay in the cache by themselves. */
#define RANKS_WORTH_PREFETCHING 512

/* Before each step of the engine. */
void prefetch_coming(const Machine *machine);
