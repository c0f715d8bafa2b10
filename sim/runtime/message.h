/* The two ends of a matched message. */
#pragma once

#include "sim/base/event.h"

#define P2P_ANY (-1)

typedef struct {
  guint64 context;
  gint64 tag; /* a receive or probe may give P2P_ANY for the tag, the source or both */
  int source; /* the sender's rank in its communicator */
} Envelope;

typedef struct Send Send;
struct Send {
  Envelope envelope;
  int target; /* in MPI_COMM_WORLD */
  guint synchronous : 1;
  guint cancelled : 1; /* set before `done` */
  const void *data;    /* may be NULL */
  gsize length;
  gsize abridged; /* as in a Packet */
  void (*done)(Send *send);
  OpId op; /* private */
};

/* A place in a matching queue; private to the matcher. */
typedef struct MatchLink {
  struct MatchLink *next, *previous, *next_queue;
  Envelope envelope;
} MatchLink;

typedef struct Receive Receive;
struct Receive {
  /* Fill in link.envelope. When `done` runs, it is the message's. */
  MatchLink link;
  void *data; /* may be NULL; an abridged message replaces it with a copy, for g_free */
  /* The room in `data`. When `done` runs, the message's length: if that is more, it was cut. */
  gsize length;
  void (*done)(Receive *receive);
  gboolean is_step; /* of a schedule */
  OpId op;          /* private */
  guint64 order;    /* private */
};

/* A message that no receive has taken yet. */
typedef struct Arrival Arrival;

typedef struct {
  Envelope envelope;
  gsize length;
  int sender; /* in MPI_COMM_WORLD */
  OpId send_op;
} ArrivalInfo;
