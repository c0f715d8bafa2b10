/* The transport: all that the MPI library knows of the world outside its rank.
 *
 * Handlers and callbacks run when the progress model allows, one at a time, and never block.
 * Ranks are those of MPI_COMM_WORLD. Any payload pointer may be NULL: costs depend on lengths. */
#pragma once

#include "sim/base/choice.h"
#include "sim/base/event.h"
#include "sim/base/settings.h"

typedef struct Endpoint Endpoint;

/* With a NULL function, nothing is called. */
typedef struct {
  void (*run)(gpointer data);
  gpointer data;
} Callback;

/* Has no side effects, and is cheap: it is asked after every handler. */
typedef gboolean (*Condition)(gconstpointer data);

typedef enum {
  CHANNEL_P2P,
  CHANNEL_RMA,
  CHANNEL_COUNT,
} Channel;

typedef enum {
  /* Order holds among the other packets and RDMA operations from one rank to another. This one may
   * pass them, or be passed. */
  PACKET_UNORDERED = 1 << 0,
  /* Copies the payload now, at host.copy. Otherwise it is read when the NIC sends it. */
  PACKET_BUFFERED = 1 << 1,
  /* Carries none of the program's data, though it has a payload. */
  PACKET_CONTROL = 1 << 2,
  /* Says only that a receive has matched a message which the peer sent whole. */
  PACKET_MATCHED = 1 << 3,
  /* Part of repeating an attempt that failed, as on a taken lock. Ranks that send nothing else
   * for long are in a deadlock. */
  PACKET_RETRY = 1 << 4,
  /* The NIC runs its handler, or an RDMA operation's `done`, whether or not the rank is in MPI. */
  PACKET_OFFLOADED = 1 << 5,
  /* Stands for a word that the NIC writes to memory, so noticing it costs no receive. */
  PACKET_WRITTEN = 1 << 6,
  PACKET_ALL_FLAGS = (1 << 7) - 1,
} PacketFlags;

#define PACKET_HEADER_LIMIT 128

/* An active message. Sending and receiving each cost host.overhead. */
typedef struct {
  int peer; /* the target when sending, the source in a handler */
  Channel channel;
  int kind;          /* the protocol's own, below 32768 */
  const char *label; /* static, for timelines; not given to a handler */
  guint flags;
  const void *header; /* copied at once; 8-byte aligned in a handler; counts as nic.header */
  gsize header_size;
  const void *payload;
  gsize length;
  /* If not 0, the payload is this many bytes that stand for the `length`, which alone sets the
   * cost. */
  gsize abridged;
} Packet;

static inline gsize
packet_payload_size(const Packet *packet)
{
  return packet->abridged != 0 ? packet->abridged : packet->length;
}

/* The packet lasts for the call. The handler charges what it does with the payload. */
typedef void (*PacketHandler)(const Packet *packet, gpointer data);

/* Names the same window, or the same part of one, at each rank. */
typedef guint64 RegionId;

typedef struct {
  void *base;
  gsize size;
  int unit;
  gpointer shared;  /* where ranks of the same host find this memory, in a shared window */
  gboolean dynamic; /* offsets are addresses, and only attached pieces may be reached */
} Region;

typedef enum {
  RDMA_PUT,
  RDMA_GET,
  RDMA_FETCH_OP,
  RDMA_COMPARE_SWAP,
} RdmaKind;

#define RDMA_COMPARE_LIMIT 32

/* target = operand (op) target, over `length` bytes. */
typedef void (*AtomicFunction)(const void *operand, void *target, gsize length, gconstpointer how);

/* Served by the target's NIC. Starting one costs host.overhead; its callbacks cost nothing.
 * Unless it is PACKET_CONTROL or a message, the transport emits EVENT_RMA_APPLIED when it lands. */
typedef struct {
  RdmaKind kind;
  int target;
  RegionId region;
  gsize offset; /* in bytes; the caller has checked the range */
  gsize length;
  const char *label;
  guint flags;
  const void *source;   /* what to put; the operand; the value to swap in */
  const void *compare;  /* copied at once; at most RDMA_COMPARE_LIMIT bytes */
  void *result;         /* written when the reply arrives */
  gboolean fetches;     /* RDMA_FETCH_OP: the reply carries the old value */
  AtomicFunction apply; /* RDMA_FETCH_OP: NULL only reads, and sends no operand */
  gconstpointer how;
  guint64 elements;     /* each takes nic.atomic at the target */
  gboolean is_message;  /* it moves the data of a send, and no window's */
  Callback source_free; /* `source` may be used again */
  Callback done;        /* complete at both ends; a put that has one is acknowledged by a packet */
} Rdma;

/* One rank's part in a reduction by the switches. They combine what the members give, and hand
 * that to those who take it. None is done before all have begun. It costs a send and a receive. */
typedef struct {
  guint64 key[3]; /* with the first member, tells it from others that are under way */
  int members;
  int (*member)(gconstpointer group, int index); /* asked only within the call */
  gconstpointer group;
  gsize length; /* the same at every member */
  gboolean gives, takes;
  const void *source;
  void *result;
  AtomicFunction apply;
  gconstpointer how;
  Callback done;
} Aggregation;

#define LAYOUT_MAX_DIMENSIONS 8

/* Where the ranks are. One copy serves them all. */
typedef struct {
  int hosts;
  const int *host_of_rank;
  const int *group_of_host;         /* its leaf switch or dragonfly group; NULL if there are none */
  int dimensions;                   /* 0 unless the platform is one torus */
  int sides[LAYOUT_MAX_DIMENSIONS]; /* sides[0] varies fastest in the hosts' numbers */
  int nics_per_host;
  /* NIC k of host h is h * nics_per_host + k. May be NULL, for one on each host. */
  const int *nic_of_rank;
  gboolean switches_reduce;
} Layout;

typedef struct {
  guint64 network_packets, network_bytes; /* sent, with headers */
  guint64 shared_packets, shared_bytes;
  guint64 polls;
} EndpointCounters;

typedef enum {
  POLL_TEST,    /* for something that a packet must bring: MPI_Test, MPI_Iprobe */
  POLL_MEMORY,  /* for memory to change: MPI_Win_sync, a volatile load */
  POLL_CLOCK,   /* MPI_Wtime */
  POLL_BOUNDED, /* one of a set number, so never a sign of deadlock */
} PollKind;

typedef enum {
  DEFER_RECEIVE,      /* until what has been charged has passed; it costs nothing itself */
  DEFER_COMPUTATION,  /* until the agent is free of the sends and packets that came before */
  DEFER_TO_LAST_SEND, /* until the send that was given last starts */
} DeferKind;

/* Which of a rank's CPUs and NICs do something. Only a GOAL file gives it more than one. */
typedef struct {
  guint16 cpu, nic;
} WorkStream;

/* What a transport provides, in three parts. Each function is described at its wrapper below. */

/* Moving bytes between ranks. */
typedef struct {
  void (*send)(Endpoint *, const Packet *, Callback sent);
  void (*rdma)(Endpoint *, const Rdma *);
  void (*expose)(Endpoint *, RegionId, const Region *);
  void (*attach)(Endpoint *, RegionId, gint64 address, void *memory, gsize size, gboolean attached);
  const Region *(*region)(Endpoint *, int rank, RegionId);
  gboolean (*covers)(Endpoint *, int rank, RegionId, gint64 offset, gsize length);
  void (*aggregate)(Endpoint *, const Aggregation *); /* may be NULL, unless switches reduce */
} FabricOps;

/* Who runs the library's code, when, and in which of the orders that MPI allows. */
typedef struct {
  void (*enter)(Endpoint *, const char *name, Site);
  void (*poll)(Endpoint *, PollKind);
  void (*wait)(Endpoint *, Condition, gconstpointer data);
  void (*leave)(Endpoint *);
  void (*run_steps)(Endpoint *, Callback);
  void (*after_work)(Endpoint *, Callback);
  void (*defer)(Endpoint *, DeferKind, Callback); /* may be NULL */
  guint (*choose)(Endpoint *, ChoiceKind, guint count, const OpId *alternatives);
} ProgressOps;

/* Time, and the work that takes it. */
typedef struct {
  Time (*now)(Endpoint *);
  void (*charge)(Endpoint *, WorkKind, guint64 amount);
  void (*compute)(Endpoint *, Time duration);
  void (*timer)(Endpoint *, Time delay, Callback);
} CostOps;

/* A transport embeds this at the start of its own state for a rank. */
struct Endpoint {
  const FabricOps *fabric;
  const ProgressOps *progress;
  const CostOps *cost;
  const Settings *settings;
  const Layout *layout;
  EventStream *events;
  int rank, size;
  /* Stamped on every packet, RDMA operation and charge. A handler starts with its packet's, and a
   * callback with the one that was current when it was given. */
  OpId op;
  EventId cause;        /* the latest call, work or packet event on the way to the running code */
  WorkStream stream;    /* stamped as `op` is */
  gboolean has_choices; /* otherwise each is answered with 0, and need not be prepared */
  EndpointCounters counters;
  struct {
    PacketHandler handle;
    gpointer data;
  } listeners[CHANNEL_COUNT];
};

static inline void
callback_run(Callback callback)
{
  if (callback.run != NULL)
    callback.run(callback.data);
}

/* ---- Communication ---- */

static inline void
transport_listen(Endpoint *endpoint, Channel channel, PacketHandler handle, gpointer data)
{
  endpoint->listeners[channel].handle = handle;
  endpoint->listeners[channel].data = data;
}

/* `sent` runs when the payload may be used again: for a buffered packet, as a rule, within this
 * call. */
static inline void
transport_send(Endpoint *endpoint, const Packet *packet, Callback sent)
{
  endpoint->fabric->send(endpoint, packet, sent);
}

static inline void
transport_rdma(Endpoint *endpoint, const Rdma *operation)
{
  endpoint->fabric->rdma(endpoint, operation);
}

/* Only where the layout says that switches reduce. */
static inline void
transport_aggregate(Endpoint *endpoint, const Aggregation *aggregation)
{
  endpoint->fabric->aggregate(endpoint, aggregation);
}

/* Opens memory to RDMA and to the queries below. A NULL region closes it. */
static inline void
transport_expose(Endpoint *endpoint, RegionId id, const Region *region)
{
  endpoint->fabric->expose(endpoint, id, region);
}

/* Adds a piece to a dynamic region, or removes the one that starts at `address`. Offsets are
 * matched against the address, and the bytes land in `memory`. */
static inline void
transport_attach(Endpoint *endpoint, RegionId id, gint64 address, void *memory, gsize size,
                 gboolean attached)
{
  endpoint->fabric->attach(endpoint, id, address, memory, size, attached);
}

/* What a real library learns at set-up, for free. NULL if that rank has no such region. */
static inline const Region *
transport_region(Endpoint *endpoint, int rank, RegionId id)
{
  return endpoint->fabric->region(endpoint, rank, id);
}

static inline gboolean
transport_covers(Endpoint *endpoint, int rank, RegionId id, gint64 offset, gsize length)
{
  return endpoint->fabric->covers(endpoint, rank, id, offset, length);
}

/* ---- Work and time ---- */

/* Advances the running agent's clock and returns. The amount is bytes for WORK_BOUNCE, WORK_COPY
 * and WORK_REDUCE, and a Time for WORK_COMPUTE and WORK_SEND. */
static inline void
transport_charge(Endpoint *endpoint, WorkKind kind, guint64 amount)
{
  endpoint->cost->charge(endpoint, kind, amount);
}

/* From inside an MPI call, runs `steps` at once, on the agent that runs schedule steps. */
static inline void
transport_run_steps(Endpoint *endpoint, Callback steps)
{
  endpoint->progress->run_steps(endpoint, steps);
}

/* Runs `publish` as soon as the program may see the effect of the work charged so far: at once,
 * unless an agent that runs beside the program is still busy with it. It must not send or charge.
 */
static inline void
transport_after_work(Endpoint *endpoint, Callback publish)
{
  endpoint->progress->after_work(endpoint, publish);
}

/* Whether the agent queues sends and pays for each in its turn. Work that was charged at once would
 * pass them, so it has to be deferred too. */
static inline gboolean
transport_defers(const Endpoint *endpoint)
{
  return endpoint->progress->defer != NULL;
}

static inline void
transport_defer(Endpoint *endpoint, DeferKind kind, Callback work)
{
  endpoint->progress->defer(endpoint, kind, work);
}

static inline void
transport_timer(Endpoint *endpoint, Time delay, Callback callback)
{
  endpoint->cost->timer(endpoint, delay, callback);
}

/* The running agent's clock. */
static inline Time
transport_now(Endpoint *endpoint)
{
  return endpoint->cost->now(endpoint);
}

/* ---- What MPI leaves open ---- */

/* Which of `count` answers, from 0, the library is to take. Where each answer picks an operation,
 * `alternatives` lists them; else it is NULL. */
static inline guint
transport_choose_among(Endpoint *endpoint, ChoiceKind kind, guint count, const OpId *alternatives)
{
  if (G_LIKELY(!endpoint->has_choices))
    return 0;
  return endpoint->progress->choose(endpoint, kind, count, alternatives);
}

static inline guint
transport_choose(Endpoint *endpoint, ChoiceKind kind, guint count)
{
  return transport_choose_among(endpoint, kind, count, NULL);
}

/* ---- The program's side: only on the rank's own stack, never in a handler ---- */

/* Brackets an MPI call that communicates or takes time; one that only reads local state needs no
 * bracket. They nest, and the outermost counts. Leaving runs what is ready, unless the call has
 * polled or blocked, and returns when the rank's work is done. */
static inline void
transport_enter(Endpoint *endpoint, const char *name, Site site)
{
  endpoint->progress->enter(endpoint, name, site);
}

static inline void
transport_leave(Endpoint *endpoint)
{
  endpoint->progress->leave(endpoint);
}

/* Costs host.poll and, inside a call, runs what is ready. The clock is read outside any call. */
static inline void
transport_poll(Endpoint *endpoint, PollKind kind)
{
  endpoint->progress->poll(endpoint, kind);
}

/* Inside a call: runs handlers until the condition holds. */
static inline void
transport_wait(Endpoint *endpoint, Condition condition, gconstpointer data)
{
  endpoint->progress->wait(endpoint, condition, data);
}

/* Outside any call: the program computes or sleeps. */
static inline void
transport_compute(Endpoint *endpoint, Time duration)
{
  endpoint->cost->compute(endpoint, duration);
}

/* ---- Events ---- */

/* Makes a new operation the current one. */
static inline OpId
endpoint_begin_op(Endpoint *endpoint)
{
  return endpoint->op = ++endpoint->events->last_op;
}

/* An instant event of this rank, now, of the current operation: fill in the rest and emit it. */
static inline Event
endpoint_event(Endpoint *endpoint, EventKind kind)
{
  const Time now = transport_now(endpoint);
  return (Event){.kind = kind,
                 .cause = endpoint->cause,
                 .rank = endpoint->rank,
                 .op = endpoint->op,
                 .start = now,
                 .time = now};
}

/* ENDPOINT_EMIT(endpoint, EVENT_SEND, event.message = &message) does so if anyone listens. */
#define ENDPOINT_EMIT(endpoint, kind, ...)                                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (G_UNLIKELY(events_wanted((endpoint)->events, kind))) {                                     \
      Event event = endpoint_event(endpoint, kind);                                                \
      __VA_ARGS__;                                                                                 \
      events_emit((endpoint)->events, &event);                                                     \
    }                                                                                              \
  }                                                                                                \
  G_STMT_END
