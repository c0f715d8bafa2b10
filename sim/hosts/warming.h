/* Prefetching for the events that are about to happen. With thousands of ranks, each event finds
 * its rank's state gone from the processor's cache, and waiting for memory is most of a run. */
#pragma once

#include "sim/hosts/node.h"

void warming_init(Machine *machine);

/* Does nothing unless the alarm is the fifo model's. */
void fifo_warm(const Alarm *alarm, int stage);
