/* What lies between two NICs. A model says when a message has left one, and when it is wholly at
 * the other. It knows nothing of ranks, CPUs or what a message carries. */
#pragma once

#include "sim/base/id_map.h"
#include "sim/core/engine.h"
#include "sim/platform/platform.h"
#include "sim/platform/route_cursor.h"

typedef struct Network Network;
typedef struct Message Message;
typedef struct LinkState LinkState;

/* Whoever gives messages to the network: the hosts, or another job. Neither call runs a handler or
 * moves the clock, and each time is now or later. */
typedef struct {
  Network *network;
  void (*leaves_at)(Message *message, Time time);
  /* The model's last use of the message. `may_pass` says that the time could be before that of the
   * previous message between the same two ranks, which the receiving NIC then waits for. */
  void (*arrives_at)(Message *message, Time time, gboolean may_pass);
  /* NULL if nobody asks. Told, before the other two, what the message takes on an idle network. */
  void (*takes_alone)(Message *message, Time latency, Time transfer);
} Sender;

/* Part of its sender's record, so that a short message needs no allocation by the model. */
struct Message {
  Timer timer; /* the model's, from `carry` until `arrives_at` */
  const Sender *sender;
  guint64 bytes; /* with the header */
  /* NIC k of host h is h * NICs per host + k. A model with no platform has a NIC for each rank. */
  int source, target;
  int source_rank, target_rank; /* only to tell one connection from another */
  guint8 is_ordered;
  guint8 is_rdma;        /* the target's NIC takes it, and no CPU */
  guint8 awaits_leaving; /* otherwise `leaves_at` may be left out, unless `holds_connection` */
  /* Set by `carry`: the next ordered message between the two ranks is kept until this has left. */
  guint8 holds_connection;
  /* The model's own, and not cleared for it. */
  union {
    RouteCursor cursor;
    guint32 obstacles;
  };
  Time tail;
};

typedef struct {
  const char *name;
  gboolean needs_platform;
  gboolean completes_on_arrival; /* a sender's buffer is in use until then */
  /* Both may be NULL. `clear` also follows an `init` that failed. */
  gboolean (*init)(Network *network, GError **error);
  void (*clear)(Network *network);
  /* Starts the message now. The model calls leaves_at and then arrives_at, now or later; for the
   * ordered messages between two ranks in their order. */
  void (*carry)(Message *message);
  /* NULL unless its switches reduce. Takes a link for so long, from when it is next free, and
   * returns that time. */
  Time (*reserve)(Network *network, guint32 link, Time duration);
} NetworkModel;

/* Since the start or the last network_reset_traffic. */
typedef struct {
  guint64 messages; /* this and the next by the hosts, which also count those within one */
  guint64 wire_bytes;
  guint64 link_bytes[LINK_CLASS_COUNT];
  guint64 flow_pairs; /* under the flow model: pairs of messages that were under way at once */
} Traffic;

typedef struct {
  guint64 bytes;
  Time busy; /* the bytes over the link's bandwidth */
} LinkLoad;

/* All that it points to must outlast the network. */
typedef struct {
  const NetworkModel *model;
  Engine *engine;
  const Settings *settings;
  Platform *platform; /* may be NULL if the model needs none */
  int ranks;
  const int *host_of_rank;
  guint32 seed;
  EventStream *events;                    /* for warnings; may be NULL */
  const struct Script *background_script; /* where background.pattern is a GOAL file */
} NetworkConfig;

struct Network {
  NetworkConfig config;
  int nics;
  Time quiet_at; /* when the last gap that the model has charged is over */
  Traffic traffic;
  struct Background *background; /* or NULL */
  const Sender *other_job;       /* its sender, whose bytes are not counted */
  /* links.c, for a model that has a platform */
  struct Router *router;
  LinkTable link_table;
  LinkState *links;
  double injection_pace, ejection_pace; /* picoseconds per byte; 0 where a NIC has no cap */
  /* order.c: by connection its last message under way, and by message its place */
  IdMap newest, places;
  gboolean lacks_route; /* a message needed one, and halted the engine */
  int unrouted_source, unrouted_target;
  gpointer state; /* the model's own */
};

static inline Network *
message_network(const Message *message)
{
  return message->sender->network;
}
