/* The state that the files of this folder share: the machine, and a node per rank. */
#pragma once

#include "sim/base/id_map.h"
#include "sim/base/pool.h"
#include "sim/base/regions.h"
#include "sim/core/engine.h"
#include "sim/core/fiber.h"
#include "sim/hosts/costs.h"
#include "sim/hosts/machine.h"
#include "sim/hosts/spin_state.h"

typedef struct Node Node;
typedef struct Pacing Pacing;
typedef struct RankPorts RankPorts;
typedef struct RankStreams RankStreams;

/* Something that waits its turn at a node: a packet, or a deferred call. */
typedef struct Item Item;
struct Item {
  Item *next;
  void (*run)(Node *node, Item *item); /* and frees it */
  OpId op;
  EventId cause;
  Time ready;
  guint64 is_packet : 1; /* it is a Transfer's, and costs a receive */
  guint64 age : 63;      /* under pacing; smaller is older */
};

typedef struct {
  Item *head, *tail;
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

typedef struct {
  Fiber *fiber;
  RankProgram program;
} RankStack;

/* What every message touches comes first. */
struct Node {
  _Alignas(POOL_GRAIN) Endpoint endpoint;
  Machine *machine;
  Agent *running;
  Agent cpu;
  Phase phase;
  int call_depth;
  Condition condition;
  gconstpointer condition_data;
  Time since; /* when the call or the computation began, or the rank ended */
  ItemQueue inbox;
  int inbox_length;
  int budget;       /* how many more items a poll may run */
  ItemQueue outbox; /* sends whose CPU time has not passed yet */
  Timer outbox_timer;
  const void *last_source; /* of a buffered payload; only a hint of where the next will lie */
  Pacing *pacing;          /* NULL unless the costs are paced */
  IdMap *connections;      /* by target, while packets to it must be kept in order; may be NULL */
  RegionTable *regions;
  int host, nic;
  gboolean progressed; /* in this call */
  SpinState spin;

  Agent helper;
  RankStack *stack; /* may be NULL */
  Callback then;
  CallEvent call;
  OpId own_op;
  Time thread_awake_at;
  Time last_reply; /* when its NIC has answered the RDMA that has arrived */
};

typedef struct {
  Time next_packet;
  Time engine_free_at; /* for offloaded steps, packets and reductions */
  Time atomics_free_at;
} HostNic;

/* The hosts, as the network knows them. */
typedef struct {
  Sender sender;
  Machine *machine;
} MachineSender;

struct Machine {
  MachineConfig config;
  Costs costs;
  const NetworkModel *model;
  Network *network;
  MachineSender plain, observed;
  Node *nodes;
  HostNic *nics;               /* NULL under a model that knows no hosts */
  struct Bandwidth **memories; /* by host; NULL where, or if, none can be used up */
  RankPorts *ports;
  RankStreams *streams; /* by rank; NULL unless ranks have several CPUs or NICs */
  guint64 stripe;       /* the least length that is striped */
  Layout layout;
  guint64 last_age;
  Time quiet_at; /* when the last gap or background work that was charged has passed */
  GRand *jitter, *noise;
  gboolean is_noisy, has_regions;
  Time *noise_phases; /* by rank, if there are interruptions */
  SpinWatch spin;

  Node *on_stack;
  gboolean goes_on; /* the `then` of the stackless rank that has just paused may run at once */
  int ended, aligning;
  Time last_end;
  Callback aligned;
  MachineOutcome outcome;
  Chooser *chooser, *own_chooser;
  gboolean (*resume)(void); /* of machine_on_quiet, or NULL */
  int *own_hosts, *own_nics;
  Pacing *pacings;
  struct Aggregations *aggregations; /* NULL until the switches first reduce */
  void (*start_queued_send)(Node *node, Item *item);
  ProgressOps progress_ops;
  Settings library_settings;
  Engine engine;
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
}

static inline Item *
item_queue_pop(ItemQueue *queue)
{
  Item *item = queue->head;
  queue->head = item->next;
  return item;
}

static inline void
machine_halt(Machine *machine, MachineOutcome outcome)
{
  if (!machine->engine.halted)
    machine->outcome = outcome;
  machine->engine.halted = TRUE;
}
