/* A block for each rank, laid out host by host, as the hosts' leaders exchange them. */
#pragma once

#include "sim/nbc_schedules/patterns/hierarchy.h"
#include "sim/nbc_schedules/patterns/parts.h"

typedef struct {
  const CollArgs *args;
  Parts by_rank;
  Buf by_host; /* the same memory if the hosts have consecutive ranks */
} HostBlocks;

HostBlocks host_blocks_new(Sched *sched, const CollArgs *args, Parts by_rank);

/* Where each host's blocks begin, and where each block begins among those of this rank's host. Both
 * have one more entry for the end, and are the caller's to free. */
size_t *offsets_of_hosts(const CollArgs *args, const Parts *by_rank);
size_t *offsets_on_host(const CollArgs *args, const Parts *by_rank);

static inline Buf
slice_between(Buf whole, const size_t *offsets, int index)
{
  return sched_slice(whole, offsets[index], offsets[index + 1] - offsets[index]);
}

/* Neither adds a step if the two are the same memory. */
StepId sort_by_host(Sched *sched, const HostBlocks *blocks, StepId after);
StepId sort_by_rank(Sched *sched, const HostBlocks *blocks, StepId after);
