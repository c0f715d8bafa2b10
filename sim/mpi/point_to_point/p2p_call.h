/* A send or a receive as the program describes it, typed and in a communicator. */
#pragma once

#include "sim/mpi/communicators.h"
#include "sim/runtime/datatype.h"
#include "sim/runtime/p2p.h"
#include "sim/runtime/request.h"

typedef enum {
  P2P_MODE_RECEIVE,
  P2P_MODE_STANDARD, /* a ready send too, as in MPICH */
  P2P_MODE_SYNCHRONOUS,
  P2P_MODE_BUFFERED,
} P2pMode;

typedef struct {
  P2pMode mode;
  gboolean blocking;
  Comm *comm;
  int peer, tag;
  TypedBuffer buffer;
  /* For partitioned communication. */
  const Envelope *envelope; /* matches in place of the communicator and tag; or NULL */
  gboolean internal;        /* part of the current operation, so the observers are not told */
} P2pCall;

/* The arguments that all these calls begin with, unchecked. */
typedef struct {
  const void *address;
  gint64 count;
  MPI_Datatype datatype;
  int peer, tag;
  MPI_Comm comm;
} P2pArguments;

int arg_p2p_call(Call *call, P2pMode mode, P2pArguments arguments, P2pCall *p2p);
/* The source and tag of a receive or a probe. */
int arg_pattern(Call *call, const Comm *comm, int source, int tag);
Envelope p2p_call_pattern(const Comm *comm, int source, int tag);

/* Each of these begins an operation and tells the observers. */

/* Fails only for want of room for a buffered send. */
int p2p_call_start(Call *call, const P2pCall *p2p, Request **request);
/* That, for a call that is not buffered and has a peer. It may be made in a handler. */
Request *p2p_call_post(const P2pCall *p2p);
/* Sends a copy, so the operation is complete as soon as this returns; the request, which is not the
 * program's, says when the copy has gone. */
Request *p2p_call_send_copy(const P2pCall *p2p);
/* Receives a claimed message. */
Request *p2p_call_receive_claimed(const P2pCall *p2p, Arrival *arrival);

/* Takes over a send or a receive, and returns the request that will say if it was cancelled. */
Request *p2p_call_cancel(Request *request);

/* What a receive or probe from MPI_PROC_NULL finds. */
#define STATUS_OF_PROC_NULL ((Status){.source = MPI_PROC_NULL, .tag = MPI_ANY_TAG})

/* The error of a complete receive, recorded. */
int p2p_call_receive_error(const Request *request);
