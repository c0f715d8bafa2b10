/* The ranks' standard streams. Output leaves by whole lines, and only rank 0 has input. */
#pragma once

#include "sim/program/rank.h"

/* Between these two, stdout and stderr belong to whichever rank is running. */
void streams_begin(void);
void streams_end(void);

/* Before the rank first runs; each time that it is about to; and when it ends or the run does. */
void streams_attach(Rank *rank);
void streams_switch_to(Rank *rank);
void streams_flush(Rank *rank);
