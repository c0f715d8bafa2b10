/* Sends and receives: blocking, immediate and persistent, in each mode. */
#include "sim/mpi/requests/ticket.h"

static int
transfer_now(Call *call, TransferMode mode, TransferArguments arguments, MPI_Status *status)
{
  Transfer transfer;
  Request *request;
  PROPAGATE(arg_transfer(call, mode, arguments, &transfer));
  transfer.blocking = TRUE;
  PROPAGATE(transfer_start(call, &transfer, &request));
  return request_conclude(request, status);
}

static int
transfer_begin(Call *call, TransferMode mode, TransferArguments arguments, MPI_Request *handle)
{
  Transfer transfer;
  Request *request;
  PROPAGATE(arg_transfer(call, mode, arguments, &transfer));
  PROPAGATE(arg_pointer(call, handle, "request"));
  PROPAGATE(transfer_start(call, &transfer, &request));
  *handle = request_publish(request, transfer.comm);
  return MPI_SUCCESS;
}

static int
transfer_plan(Call *call, TransferMode mode, TransferArguments arguments, MPI_Request *handle)
{
  Transfer transfer;
  PROPAGATE(arg_transfer(call, mode, arguments, &transfer));
  PROPAGATE(arg_pointer(call, handle, "request"));
  *handle = ticket_new_persistent(&transfer);
  return MPI_SUCCESS;
}

/* ---- One way. The entry points differ only in their mode and their last parameter. ---- */

#define BLOCKING_SEND(name, mode)                                                                  \
  int PMPI_##name(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,            \
                  MPI_Comm comm)                                                                   \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};                   \
    return call_result(call, transfer_now(call, mode, arguments, MPI_STATUS_IGNORE));              \
  }                                                                                                \
  MPI_ALIAS(name)

BLOCKING_SEND(Send, TRANSFER_STANDARD);
BLOCKING_SEND(Ssend, TRANSFER_SYNCHRONOUS);
BLOCKING_SEND(Bsend, TRANSFER_BUFFERED);
BLOCKING_SEND(Rsend, TRANSFER_STANDARD);

int
PMPI_Recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
          MPI_Status *status)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, source, tag, comm};
  return call_result(call, transfer_now(call, TRANSFER_RECEIVE, arguments, status));
}
MPI_ALIAS(Recv);

#define WITH_REQUEST(name, Address, mode, begin, action)                                           \
  int PMPI_##name(Address buf, int count, MPI_Datatype datatype, int peer, int tag, MPI_Comm comm, \
                  MPI_Request *request)                                                            \
  {                                                                                                \
    begin();                                                                                       \
    const TransferArguments arguments = {buf, count, datatype, peer, tag, comm};                   \
    return call_result(call, action(call, mode, arguments, request));                              \
  }                                                                                                \
  MPI_ALIAS(name)

#define IMMEDIATE(name, Address, mode) WITH_REQUEST(name, Address, mode, BEGIN_CALL, transfer_begin)
#define PERSISTENT(name, Address, mode)                                                            \
  WITH_REQUEST(name, Address, mode, BEGIN_LOCAL_CALL, transfer_plan)

IMMEDIATE(Isend, const void *, TRANSFER_STANDARD);
IMMEDIATE(Issend, const void *, TRANSFER_SYNCHRONOUS);
IMMEDIATE(Ibsend, const void *, TRANSFER_BUFFERED);
IMMEDIATE(Irsend, const void *, TRANSFER_STANDARD);
IMMEDIATE(Irecv, void *, TRANSFER_RECEIVE);

PERSISTENT(Send_init, const void *, TRANSFER_STANDARD);
PERSISTENT(Ssend_init, const void *, TRANSFER_SYNCHRONOUS);
PERSISTENT(Bsend_init, const void *, TRANSFER_BUFFERED);
PERSISTENT(Rsend_init, const void *, TRANSFER_STANDARD);
PERSISTENT(Recv_init, void *, TRANSFER_RECEIVE);

/* ---- Both at once ---- */

int
PMPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
              void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag,
              MPI_Comm comm, MPI_Status *status)
{
  BEGIN_CALL();
  const TransferArguments out = {sendbuf, sendcount, sendtype, dest, sendtag, comm};
  const TransferArguments in = {recvbuf, recvcount, recvtype, source, recvtag, comm};
  Transfer send, receive;
  TRY(arg_transfer(call, TRANSFER_STANDARD, out, &send));
  TRY(arg_transfer(call, TRANSFER_RECEIVE, in, &receive));

  Request *sending, *receiving;
  TRY(transfer_start(call, &send, &sending));
  TRY(transfer_start(call, &receive, &receiving));
  const int error = request_conclude(receiving, status);
  request_conclude(sending, MPI_STATUS_IGNORE);
  return call_result(call, error);
}
MPI_ALIAS(Sendrecv);

int
PMPI_Sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag,
                      int source, int recvtag, MPI_Comm comm, MPI_Status *status)
{
  BEGIN_CALL();
  const TransferArguments out = {buf, count, datatype, dest, sendtag, comm};
  const TransferArguments in = {buf, count, datatype, source, recvtag, comm};
  Transfer send, receive;
  TRY(arg_transfer(call, TRANSFER_STANDARD, out, &send));
  TRY(arg_transfer(call, TRANSFER_RECEIVE, in, &receive));

  Request *sending = dest != MPI_PROC_NULL ? transfer_send_copy(&send) : NULL;
  Request *receiving;
  TRY(transfer_start(call, &receive, &receiving));
  const int error = request_conclude(receiving, status);
  if (sending != NULL)
    request_conclude(sending, MPI_STATUS_IGNORE);
  return call_result(call, error);
}
MPI_ALIAS(Sendrecv_replace);
