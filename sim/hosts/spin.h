/* Ranks that spin: making their time pass, and noticing when they wait for nothing. */
#pragma once

#include "sim/hosts/node.h"

/* Notes a poll and returns its cost. It may find the machine stuck, and halt it. */
Time spin_cost_of_poll(Node *node, PollKind kind);
/* Notes the end of a call, and returns what it must cost so that a loop of such calls ends. */
Time spin_cost_of_call(Node *node);
/* Notes a PACKET_RETRY. */
void spin_note_retry(Node *node);

gboolean spin_is_spinning(const Node *node);

/* Something has happened that a spinning rank may be waiting for. */
static inline void
spin_note_activity(Machine *machine)
{
  machine->spin.activity++;
}

/* Returns the flags that the packet or RDMA operation travels with. */
static inline guint
spin_note_send(Node *source, G_GNUC_UNUSED int target, guint flags)
{
  if (flags & PACKET_RETRY) {
    spin_note_retry(source);
    return flags;
  }
  source->machine->spin.under_way++;
  spin_note_activity(source->machine);
  source->spin.polled_until = 0;
  return flags;
}

static inline void
spin_note_arrival(Node *target, guint flags)
{
  if (flags & PACKET_RETRY)
    return;
  target->machine->spin.under_way--;
  spin_note_activity(target->machine);
  target->spin.polled_until = 0;
}

/* A NIC begins (1) or ends (-1) work whose result the program cannot see yet. */
static inline void
spin_note_offloaded(Machine *machine, int change)
{
  machine->spin.under_way += change;
  if (change < 0)
    spin_note_activity(machine);
}

static inline void
spin_note_aligned(Node *node)
{
  node->spin.polled_until = 0;
}
