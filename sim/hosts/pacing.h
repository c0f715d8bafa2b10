/* The order in which a node works under LogGOPS, which is LogGOPSim's. A send or a receive waits,
 * with the CPU free, until the NIC's gap is over, and of all that can go the oldest does. */
#pragma once

#include "sim/hosts/transfer.h"

typedef enum {
  PACED_SENDS,
  PACED_RECEIVES, /* postings, which need no CPU once they are ready */
  PACED_COMPUTATIONS,
  PACED_QUEUES,
} PacedQueue;

struct Pacing {
  ItemQueue queues[PACED_QUEUES];
  Time send_gate, receive_gate;
  Time last_due;         /* when the last packet under way to the node arrives */
  Time arrivals_seen_at; /* the last moment at which it has let them come first */
  Timer timer;           /* its own, as a packet may give the agent work before a gate opens */
  Time timer_at;
  Node *node;
};

static inline gboolean
pacing_has_work(const Node *node)
{
  const Pacing *pacing = node->pacing;

  return pacing != NULL &&
         (pacing->queues[PACED_SENDS].head != NULL || pacing->queues[PACED_RECEIVES].head != NULL ||
          pacing->queues[PACED_COMPUTATIONS].head != NULL);
}

static inline void
pacing_push(Node *node, PacedQueue queue, Item *item)
{
  item->age = ++node->machine->last_age;
  item_queue_push(&node->pacing->queues[queue], item);
}

/* When a NIC that is given a message at `start` takes the next. */
static inline Time
pacing_gate_after(Machine *machine, Time start, gsize length)
{
  const Time gap = costs_past_first_byte(machine->costs.gap_per_byte, length);
  const Time gate = time_add(start, time_add(machine->costs.gap, gap));

  machine->quiet_at = MAX(machine->quiet_at, gate);
  return gate;
}

/* The queue, which may be the inbox, whose head goes next. NULL if the NIC lets nothing through
 * yet; the pacing's timer then fires when it does. */
ItemQueue *pacing_next(Node *node, gboolean may_receive);
/* Whether the call under way stays for its own operation's sake. It then takes packets. */
gboolean pacing_awaits_own_turn(const Node *node);
