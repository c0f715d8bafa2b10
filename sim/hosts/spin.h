/* Ranks that spin: noticing when they wait for nothing, and skipping turns where that is exact. */
#pragma once

#include "sim/hosts/node.h"

/* Notes a poll and returns its cost. It may find the machine stuck, and halt it. */
Time spin_cost_of_poll(Node *node, PollKind kind);
/* Notes the end of a call, and returns what it must cost so that a loop of such calls ends. */
Time spin_cost_of_call(Node *node);
/* Notes a packet that only looks again for what was not there. */
void spin_note_retry(Node *source, gboolean is_its_own);

gboolean spin_is_spinning(const Node *node);

/* Something has happened that a spinning rank may be waiting for. */
static inline void
spin_note_activity(Machine *machine)
{
  machine->spin.activity++;
}

/* A handler is ready at some node, and not always for a packet: it may be a timer's. */
static inline void
spin_note_post(Machine *machine)
{
  machine->spin.posts++;
}

static inline gboolean
spin_repeats(const Node *node)
{
  return node->spin.repeats_in > node->machine->spin.changes;
}

/* Returns the flags that the packet or RDMA operation travels with. */
static inline guint
spin_note_send(Node *source, int target, guint flags)
{
  Machine *machine = source->machine;

  /* The first test spares most runs a look at the target. */
  if (G_UNLIKELY(machine->spin.repeats_in > machine->spin.changes || (flags & PACKET_RETRY))) {
    const gboolean is_its_own = (flags & PACKET_RETRY) || spin_repeats(source);
    if (is_its_own || spin_repeats(&machine->nodes[target])) {
      spin_note_retry(source, is_its_own);
      return flags | PACKET_RETRY;
    }
  }
  machine->spin.under_way++;
  spin_note_activity(machine);
  return flags;
}

static inline void
spin_note_arrival(Node *target, guint flags)
{
  SpinWatch *watch = &target->machine->spin;

  if (flags & PACKET_RETRY) {
    watch->retries_under_way--;
    watch->stores++;
  } else {
    watch->under_way--;
    watch->activity++;
  }
}

/* A timer of the library's is set (1) or fires (-1). */
static inline void
spin_note_delay(Machine *machine, int change)
{
  machine->spin.delays += change;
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
