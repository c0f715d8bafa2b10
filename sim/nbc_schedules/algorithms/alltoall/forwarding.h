/* All-to-alls in which blocks travel in bundles, by way of other ranks. */
#pragma once

#include "sim/nbc_schedules/builder.h"

/* A rank has a slot for each distance, and the digits of a slot's number say in which rounds, and
 * how far, its block moves. */
typedef struct {
  /* The rank that the block which starts in that slot is for. */
  int (*destination)(int rank, int slot, int size);
  /* The rank from which the block that ends in that slot came. */
  int (*source)(int rank, int slot, int size);
  /* The inverse of that. */
  int (*slot_from)(int rank, int source, int size);
} Routing;

/* Along the ring, by the slot's number. */
extern const Routing bruck_routing;

void alltoall_forward(Sched *sched, const CollArgs *args, const Routing *routing, int radix);
