/* A send or a receive as the program describes it, typed and in a communicator. */
#pragma once

#include "sim/mpi/communicators.h"
#include "sim/runtime/datatype.h"
#include "sim/runtime/p2p.h"
#include "sim/runtime/request.h"

typedef enum {
  TRANSFER_RECEIVE,
  TRANSFER_STANDARD, /* a ready send too, as in MPICH */
  TRANSFER_SYNCHRONOUS,
  TRANSFER_BUFFERED,
} TransferMode;

typedef struct {
  TransferMode mode;
  gboolean blocking;
  Comm *comm;
  int peer, tag;
  TypedBuffer buffer;
} Transfer;

/* The arguments that all these calls begin with, unchecked. */
typedef struct {
  const void *address;
  int count;
  MPI_Datatype datatype;
  int peer, tag;
  MPI_Comm comm;
} TransferArguments;

int arg_transfer(Call *call, TransferMode mode, TransferArguments arguments, Transfer *transfer);
/* The source and tag of a receive or a probe. */
int arg_pattern(Call *call, const Comm *comm, int source, int tag);
Envelope transfer_pattern(const Comm *comm, int source, int tag);

/* Each of these begins an operation and tells the observers. */

/* Fails only for want of room for a buffered send. */
int transfer_start(Call *call, const Transfer *transfer, Request **request);
/* Sends a copy, so the operation is complete as soon as this returns; the request, which is not the
 * program's, says when the copy has gone. */
Request *transfer_send_copy(const Transfer *transfer);
/* Receives a claimed message. */
Request *transfer_receive_claimed(const Transfer *transfer, Arrival *arrival);

/* Takes over a send or a receive, and returns the request that will say if it was cancelled. */
Request *transfer_cancel(Request *request);

/* What a receive or probe from MPI_PROC_NULL finds. */
#define STATUS_OF_PROC_NULL ((Status){.source = MPI_PROC_NULL, .tag = MPI_ANY_TAG})

/* The error of a complete receive, recorded. */
int transfer_receive_error(const Request *request);
