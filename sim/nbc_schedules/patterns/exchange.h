/* Whole collectives on a butterfly of any radix, for any number of ranks: fold, exchange, unfold.
 */
#pragma once

#include "sim/nbc_schedules/patterns/butterfly.h"

/* Every round exchanges the whole vector. */
void exchange_allreduce(Sched *sched, const CollArgs *args, int radix);
/* A reduce-scatter, then an allgather. */
void exchange_halving_allreduce(Sched *sched, const CollArgs *args, int radix);
/* The same in radix 2, folding as Open MPI does. */
void exchange_shared_allreduce(Sched *sched, const CollArgs *args);
/* The op must be commutative. */
void exchange_reduce_scatter(Sched *sched, const CollArgs *args, Fold fold);

/* Member i of the fold's line starts with part i in its place. */
StepId exchange_allgather(Sched *sched, const Fold *fold, const Parts *vector, StepId after);

/* Gives each follower its block of `sums`, which holds those of the whole group, and the agent its
 * own. */
void fold_scatter_output(Sched *sched, const CollArgs *args, const Fold *fold, Buf sums,
                         StepId after);
/* Where the agent should leave the blocks of its group for that. */
Buf fold_output_buffer(Sched *sched, const CollArgs *args, const Fold *fold);
/* Reduces the group's inputs at its agent, and says where the sum is. */
StepId fold_input(Sched *sched, const CollArgs *args, const Fold *fold, Buf *sum);
/* Brings the followers' parts to their agent. */
StepId fold_gather(Sched *sched, const Fold *fold, const Parts *vector, StepId after);
