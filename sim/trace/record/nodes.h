/* The record that causes.c keeps and walk.c reads. */
#pragma once

#include "sim/base/event.h"
#include "sim/trace/record/handovers.h"

typedef enum {
  NODE_CALL, /* a rank enters or leaves MPI */
  NODE_COMPUTE,
  NODE_OVERHEAD,
  NODE_POLL, /* one that repeats the last: the rank is waiting in a loop */
  NODE_RECEIVE,
  NODE_INTAKE, /* the end of the receive before it, whose id it shares: LogGOPS's time per byte */
  NODE_PACKET,
  NODE_DEPARTURE,
} NodeKind;

/* An event's id less that of the first; 0 is none. */
typedef guint32 NodeId;

typedef struct {
  Time start, end;
  Time waited; /* for progress, before the start */
  NodeId id, cause;
  union {
    NodeId previous; /* of a receive on the rank's own CPU: what that did before */
    NodeId news;     /* of a poll: the last thing to reach the rank since the poll before */
    guint32 leg;     /* of a packet or a departure */
  };
  guint rank : 28;
  guint kind : 4;
} Node;

typedef struct {
  Time latency, transfer;
  OpId op;
  OpId last_op; /* operations after this one had not begun when it arrived */
  int target;
} Leg;

/* Whether a rank waits by polling in a loop. Such a loop takes as long as what it waits for. */
typedef struct {
  gboolean polling; /* it has neither computed nor made another kind of call since its last poll */
  gboolean call_polled, reads_clock;
  guint last_poll; /* one past the index of the loop's latest node */
  Time polled_until;
  NodeId news;
  Time news_time;
} PollLoop;

typedef struct Causes Causes;
struct Causes {
  EventId first;
  Time origin;
  GArray *nodes; /* by id; a node also stands for the events up to the next one's */
  GArray *legs;
  PollLoop *loops; /* per rank */
  Handovers *handovers;
  GHashTable *releases; /* from the NodeId at which retries won a lock to that of its release */
};

/* The node that stands for the event, or NULL. */
const Node *find_node(const Causes *causes, NodeId id);

static inline NodeId
node_id(const Causes *causes, EventId id)
{
  return id > causes->first ? (NodeId) (id - causes->first) : 0;
}
