/* A rank's life: constructors, main, exit handlers and destructors. */
#pragma once

#include "sim/program/rank.h"

/* Runs the program on the rank's stack, and ends the rank. */
G_NORETURN void rank_run_to_exit(Rank *rank);

/* While this is on, an exit that libc makes for a rank, as in err(), ends only that rank. */
void exits_catch(gboolean on);
