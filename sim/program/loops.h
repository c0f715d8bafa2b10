/* Finding that a rank goes round a loop in vain, in the sense of hosts/spin_loops.h: its stack,
 * registers and globals are as they were at the same place before. */
#pragma once

#include "sim/program/rank.h"

/* From before the run to its end. `sees_all`: every store and side effect of the program raises the
 * machine's store count, so that a loop can be known to be idle. */
void loops_begin(Job *job, gboolean sees_all);
void loops_end(void);

/* The rank is at a place where it might be waiting, in its own code or about to make a timed call.
 * It may let time pass. */
void loop_visit(Rank *rank, Site site, gboolean is_call);

/* How many more visits need not be made, and telling afterwards of calls that were not. */
guint loop_visits_to_spare(Rank *rank);
void loop_add_calls(Rank *rank, guint calls);

/* A visit after a long stretch with no such place. Returns whether each basic block is to be a
 * visit for now. */
gboolean loop_visit_block(Rank *rank, Site site);
gboolean loop_repeats(Rank *rank);

/* What the rank is doing would be missed if its turn were skipped. */
void loop_note_effect(void);
