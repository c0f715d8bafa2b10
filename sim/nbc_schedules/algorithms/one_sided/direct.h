/* Collectives in which every block can go straight from the rank that has it to one that needs it.
 */
#pragma once

#include "fencepost/schedule.h"

#define DIRECT_COLLECTIVES "ibcast,igather,iscatter,iallgather,iallgatherv,ialltoall"

/* Each buffer as its own rank names it. Both are empty if nothing goes between the two ranks. */
typedef struct {
  Buf source, target;
} DirectBlock;

DirectBlock direct_block(const CollArgs *args, int from, int to);
void direct_copy_own_block(Sched *sched, const CollArgs *args);
