/* Loops that poll a window with gets, fetches or locks. They send packets, so the transport takes
 * them for progress, and a count of calls cannot tell them from a benchmark. But a loop that only
 * waits comes back to the same state. It is hurried along, and in the end it is stuck. */
#pragma once

#include "sim/program/rank.h"

/* Follows what all ranks do, from before the run. */
void rma_polling_begin(EventStream *events, const Settings *settings);
/* Before each of the program's MPI calls that takes time. */
void rma_polling_note_call(Process *process, Site site);
gboolean rma_polling_has_hurried(void);
