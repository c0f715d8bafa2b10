/* What several allgathers share. */
#pragma once

#include "sim/nbc_schedules/patterns/parts.h"

StepId allgather_place_own_block(Sched *sched, const CollArgs *args);
void allgather_by_exchange(Sched *sched, const CollArgs *args, int radix);
void allgather_by_bruck(Sched *sched, const CollArgs *args, int radix);
