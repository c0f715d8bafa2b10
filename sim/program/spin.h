/* Loops that wait for window memory to change and make no MPI call. Nothing else would let the
 * other ranks run, so each turn of such a loop takes host.poll. */
#pragma once

#include "sim/program/rank.h"

/* Follows which memory is in windows, from before the run to its end. */
void spins_begin(EventStream *events);
void spins_end(void);

/* Just before a volatile or atomic load. */
void spin_note_load(Rank *rank, const void *address, gsize size, Site site);
