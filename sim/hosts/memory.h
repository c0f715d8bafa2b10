/* A host's memory system: the bandwidth that its ranks' copies and reductions share, and the ways
 * from one of its ranks to another. */
#pragma once

#include "sim/hosts/work.h"

void memory_init(Machine *machine);
void memory_clear(Machine *machine);

/* How long the running agent takes over `bytes`, if the memory did not hold it to less than
 * `duration`. Only for memory_charge. */
Time memory_share(Node *node, guint64 bytes, Time duration);

/* Charges a WORK_BOUNCE, WORK_COPY or WORK_REDUCE to the running agent. */
static inline void
memory_charge(Node *node, WorkKind kind, guint64 bytes)
{
  const Costs *costs = &node->machine->costs;
  Time duration = costs_of_bytes(costs, costs_of_agent(costs, node->running->kind), kind, bytes);

  if (G_UNLIKELY(node->machine->memories != NULL) && duration > 0)
    duration = memory_share(node, bytes, duration);
  work_charge(node, kind, duration);
}

/* The running agent copies from the memory of `owner`, which is on its host, to its own or back. */
void memory_copy_between(Node *node, int owner, guint64 bytes);

/* Bytes that no CPU copies start from one rank to another of its host now. Returns when the last
 * has passed. */
Time memory_pass(Node *source, int target, guint64 bytes);
