/* The program's own loads and stores.
 *
 * Between two events of the stream nothing changes what they are ordered after, so they are only
 * logged, with those of one instruction merged into runs, and checked at the next event. */
#pragma once

#include "sim/check/state.h"

void local_accesses_init(Checker *checker);
void local_accesses_flush(Checker *checker);
void local_accesses_clear(Checker *checker);
/* The same for an MPI call that only works on the program's memory. It needs no init. */
void local_accesses_on_touch(Checker *checker, const Event *event);
