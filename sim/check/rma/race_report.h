/* Putting a race into words. */
#pragma once

#include "sim/check/rma/access.h"

/* Neither access is ordered before the other, and both touch `bytes`. */
void race_report(Checker *checker, const Part *part, const Access *one, const Access *other,
                 Range bytes);
/* The access is not over before the part's owner detaches or frees its memory by this call. */
void race_report_giving_up(Checker *checker, const Part *part, const Access *access,
                           CallEvent call);
