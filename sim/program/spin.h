/* Loops that wait for window memory to change and make no MPI call. Nothing else would let the
 * other ranks run, so these do, wherever the program's instrumentation gives them the chance. */
#pragma once

#include "sim/program/rank.h"

/* From before the run to its end. `model` is the one that compute_begin was given. */
void spins_begin(EventStream *events, int model, gboolean is_instrumented);
void spins_end(void);

/* Whether any rank has memory in a window, which others may then load or store directly. */
gboolean spins_have_windows(void);

/* Just before a volatile or atomic load. */
void spin_note_load(Rank *rank, const void *address, gsize size, Site site);
