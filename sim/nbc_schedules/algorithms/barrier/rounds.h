/* The rounds of a dissemination barrier. */
#pragma once

#include "sim/nbc_schedules/builder.h"

void disseminate(Sched *sched, const CollArgs *args, int radix);
