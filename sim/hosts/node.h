/* The state that the files of this folder share: the machine, and a node per rank. */
#pragma once

#include "sim/base/regions.h"
#include "sim/core/engine.h"
#include "sim/core/fiber.h"
#include "sim/hosts/costs.h"
#include "sim/hosts/machine.h"
#include "sim/hosts/spin_state.h"

/* Beside the PacketFlags: it takes no time and is not counted. */
#define PACKET_FREE (1 << 15)

typedef struct Node Node;

/* Something that waits its turn at a node: a packet, a completion or a timer. It is the start of
 * one allocation. */
typedef struct Item Item;
struct Item {
  Item *next;
  void (*run)(Node *node, Item *item); /* and frees it */
  OpId op;
  EventId cause;
  Time ready;
  guint64 age;        /* smaller is older */
  gboolean is_packet; /* costs a receive, of `length` bytes */
  gsize length;
};

typedef struct {
  Item *head, *tail;
  guint length;
} ItemQueue;

/* The CPU, or the progress thread or NIC that works beside it. */
typedef struct {
  Timer timer;
  Time free_at;
  EventId last_event;
  AgentKind kind;
  gboolean armed;
} Agent;

/* What a rank's own code is suspended for. */
typedef enum {
  PHASE_RUNNING,  /* it is not suspended */
  PHASE_STARTING, /* nothing: it has not run yet */
  PHASE_COMPUTING,
  PHASE_POLLING, /* the handlers that are ready */
  PHASE_LEAVING, /* the same, and then its call ends */
  PHASE_WAITING,
  PHASE_ALIGNING,
  PHASE_ENDED,
} Phase;

#define BUDGET_UNCOUNTED (-1)

struct Node {
  Endpoint endpoint;
  Machine *machine;
  Agent cpu, helper;
  Agent *running;
  ItemQueue inbox;

  Phase phase;
  int budget; /* how many more items a poll may run */
  Condition condition;
  gconstpointer condition_data;
  Callback then;
  gboolean goes_on; /* `then` may run at once */
  Fiber *fiber;
  Callback resumed, suspended, main;

  int call_depth;
  gboolean progressed; /* in this call */
  CallEvent call;
  Time since; /* when the call or the computation began, or the rank ended */
  OpId own_op;
  Time thread_awake_at;
  Time noise_phase;
  SpinState spin;

  ItemQueue held;     /* sends that wait for a paced NIC */
  ItemQueue chores;   /* other work that waits its turn among them */
  ItemQueue postings; /* the same, but needing no CPU once they are ready */
  Time send_gate, receive_gate;
  Time last_due;         /* when the last packet under way to it arrives */
  Time arrivals_seen_at; /* the last moment at which it has let them come first */
  Timer gate_timer;
  Time gate_timer_at;
  ItemQueue outbox; /* sends whose CPU time has not passed yet */
  Timer outbox_timer;
  int host;
  guint lanes_held;
  Time memory_free_at; /* of the path to the other ranks of its host */
  Time atomics_free_at;
  GHashTable *lanes;         /* by target: the packets behind one that is leaving */
  GHashTable *last_arrivals; /* by target, where packets could pass each other */
  GHashTable *in_flight;     /* by target, where the network reorders: the ordered transfers */
  RegionTable *regions;
};

typedef struct {
  Time next_packet;
} HostNic;

struct Machine {
  Engine engine;
  MachineConfig config;
  Costs costs;
  Settings library_settings;
  const NetworkModel *model;
  Network *network;
  Sender sender;
  Layout layout;
  int *own_hosts;
  Node *nodes;
  HostNic *nics;
  guint64 last_age;
  Time quiet_at; /* when the last gap or background work that was charged has passed */
  GRand *jitter, *noise;
  Chooser *chooser, *own_chooser;
  gboolean is_noisy;
  SpinWatch spin;

  Node *on_stack;
  int ended, aligning;
  Time last_end;
  Callback aligned;
  MachineOutcome outcome;
};

static inline Node *
node_of(Endpoint *endpoint)
{
  return (Node *) endpoint;
}

static inline Time
node_now(const Node *node)
{
  return MAX(node->running->free_at, node->machine->engine.now);
}

static inline void
item_queue_push(ItemQueue *queue, Item *item)
{
  item->next = NULL;
  *(queue->head == NULL ? &queue->head : &queue->tail->next) = item;
  queue->tail = item;
  queue->length++;
}

static inline Item *
item_queue_pop(ItemQueue *queue)
{
  Item *item = queue->head;
  queue->head = item->next;
  queue->length--;
  return item;
}

static inline gboolean
node_has_work_in_turn(const Node *node)
{
  return node->held.head != NULL || node->chores.head != NULL || node->postings.head != NULL;
}

static inline void
machine_halt(Machine *machine, MachineOutcome outcome)
{
  if (!machine->engine.halted)
    machine->outcome = outcome;
  machine->engine.halted = TRUE;
}

/* When a paced NIC, given a message at `start`, takes the next. */
static inline Time
node_gate_after(Node *node, Time start, gsize length)
{
  Machine *machine = node->machine;
  const Time gap = costs_past_first_byte(machine->costs.gap_per_byte, length);
  const Time gate = time_add(start, time_add(machine->costs.gap, gap));

  machine->quiet_at = MAX(machine->quiet_at, gate);
  return gate;
}
