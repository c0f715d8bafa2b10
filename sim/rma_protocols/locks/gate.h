/* A fair gate between two classes of ranks, each of which admits any number of its own: those with
 * exclusive locks, and those in a lock_all epoch.
 *
 * The global word counts the arrivals and departures of each class. A rank is through when all of
 * the other class that arrived before it have departed. */
#pragma once

#include "sim/rma_protocols/control.h"

typedef enum {
  GATE_WRITERS,
  GATE_LOCK_ALL,
} GateClass;

/* Starts taking a ticket, which is the old value of the word. */
void gate_arrive(Window *window, GateClass class, Fetch *ticket);
gboolean gate_was_open(GateClass class, guint64 ticket);
/* Blocks until the ticket's holder is through. */
void gate_pass(Window *window, GateClass class, guint64 ticket);
void gate_depart(Window *window, GateClass class);
