/* Synchronisation calls: what all modes share, and the way to each mode's own file. */
#pragma once

#include "sim/check/rma/part.h"

void synchronisation_on_begin(Checker *checker, const Event *event);
void synchronisation_on_end(Checker *checker, const Event *event);
void synchronisation_on_rma(Checker *checker, const Event *event);
void synchronisation_on_lock(Checker *checker, const Event *event);
void synchronisation_on_finalize(Checker *checker, const Event *event);

/* Whom a rank that is stuck waits for, if a window holds it up. */
Awaited synchronisation_awaited(Checker *checker, int rank);
void synchronisation_clear(CheckedWindow *window);
