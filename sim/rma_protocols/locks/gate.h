/* A fair gate between two classes of ranks, each of which admits any number of its own: those with
 * exclusive locks, and those in a lock_all epoch.
 *
 * Rank 0's last word counts the arrivals and departures of each class. A rank is through when all
 * of the other class that arrived before it have departed. */
#pragma once

#include <fencepost/protocol.h>

typedef enum {
  GATE_WRITERS,
  GATE_LOCK_ALL,
} GateClass;

/* Starts taking a ticket, which is the old value of the word. */
void gate_arrive(Proto *proto, GateClass class, ProtoFetch *ticket);
bool gate_was_open(GateClass class, uint64_t ticket);
/* Blocks until the ticket's holder is through. */
void gate_pass(Proto *proto, GateClass class, uint64_t ticket);
void gate_depart(Proto *proto, GateClass class);
