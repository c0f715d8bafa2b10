/* All-to-alls that send each block straight to its rank. */
#pragma once

#include "sim/nbc_schedules/builder.h"

/* With the rank that is `distance` ahead, which may be negative. */
StepId alltoall_send(Sched *sched, const CollArgs *args, int distance, StepId after);
StepId alltoall_recv(Sched *sched, const CollArgs *args, int distance, StepId after);
void alltoall_copy_own_block(Sched *sched, const CollArgs *args);

/* Exchanges the blocks of two ranks. In place the one that arrives waits in `spare`. */
StepId alltoall_swap(Sched *sched, const CollArgs *args, int peer, Buf spare, StepId after);
Buf alltoall_spare(Sched *sched, const CollArgs *args);
