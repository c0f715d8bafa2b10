/* Matched messages of contiguous bytes, eagerly or by rendezvous.
 *
 * The caller owns each Send and Receive, and keeps it in place until its `done`, which may run
 * within the call that starts it. Both belong to the endpoint's current operation. */
#pragma once

#include "sim/runtime/process.h"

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
  OpId op;       /* private */
  guint64 order; /* private */
};

/* A message that no receive has taken yet. */
typedef struct Arrival Arrival;

typedef struct {
  Envelope envelope;
  gsize length;
  int sender; /* in MPI_COMM_WORLD */
  OpId send_op;
} ArrivalInfo;

void p2p_send(Process *process, Send *send);
void p2p_receive(Process *process, Receive *receive);

/* Asks the target to drop a message. `send` is a copy of the Send that started it, and its `done`
 * runs with the answer, cancelled or not. The original's `done` runs too, if it has not yet. */
void p2p_cancel_send(Process *process, Send *send);
/* Withdraws a receive whose `done` has not run, and never will; FALSE if it is already matched. */
gboolean p2p_cancel_receive(Process *process, Receive *receive);

/* The message that a receive would take now, or NULL. */
Arrival *p2p_probe(Process *process, Envelope pattern);
const ArrivalInfo *p2p_arrival_info(const Arrival *arrival);
/* Hides a probed message from all others, for p2p_receive_claimed. */
void p2p_claim(Process *process, Arrival *arrival);
void p2p_receive_claimed(Process *process, Arrival *arrival, Receive *receive);

/* For process_new and process_free. */
void p2p_init(Process *process);
void p2p_clear(Process *process);
