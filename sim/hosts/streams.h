/* Ranks with several CPUs and NICs, as in a GOAL file. Each piece of work names a WorkStream, and
 * waits only for that CPU and that NIC. A message is received on those that it was sent on. */
#pragma once

#include "sim/hosts/transfer.h"

typedef enum {
  LANE_SENDS, /* and what is deferred until the one before it starts */
  LANE_RECEIVES,
  LANE_COMPUTATIONS,
  LANE_PACKETS,
} LaneKind;

void streams_init(Machine *machine, int cpus, int nics);
void streams_free(Machine *machine);

void streams_queue(Node *node, WorkStream stream, LaneKind kind, Item *item);
/* A call that needs no CPU: it runs at once. Only as the last act of a timer. */
void streams_run_free(Node *node, Item *item);
