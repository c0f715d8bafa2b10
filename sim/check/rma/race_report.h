/* Putting a race into words. */
#pragma once

#include "sim/check/rma/access.h"

/* Neither access is ordered before the other, and both touch `bytes`. */
void race_report(Checker *checker, const Part *part, const Access *one, const Access *other,
                 Range bytes);
