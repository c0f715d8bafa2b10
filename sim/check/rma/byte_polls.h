/* Plain loads of one byte of a unified window.
 *
 * MPI lets a target poll a byte until it changes. A load that comes after the update may be a
 * loop's only turn, so it is never a race. One that comes before is, unless the byte is loaded
 * again. */
#pragma once

#include "sim/check/rma/access.h"
#include "sim/check/rma/part.h"

void byte_polls_note(Checker *checker, Part *part, Range byte, const Moment *start, CallEvent call);
/* Reports the races of the loads that were not repeated, and forgets them all. */
void byte_polls_settle(Checker *checker, Part *part);
