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

/* ---- Blocking ---- */

int
PMPI_Send(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_now(call, TRANSFER_STANDARD, arguments, MPI_STATUS_IGNORE));
}
MPI_ALIAS(Send);

int
PMPI_Ssend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_now(call, TRANSFER_SYNCHRONOUS, arguments, MPI_STATUS_IGNORE));
}
MPI_ALIAS(Ssend);

int
PMPI_Bsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_now(call, TRANSFER_BUFFERED, arguments, MPI_STATUS_IGNORE));
}
MPI_ALIAS(Bsend);

int
PMPI_Rsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_now(call, TRANSFER_STANDARD, arguments, MPI_STATUS_IGNORE));
}
MPI_ALIAS(Rsend);

int
PMPI_Recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
          MPI_Status *status)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, source, tag, comm};
  return call_result(call, transfer_now(call, TRANSFER_RECEIVE, arguments, status));
}
MPI_ALIAS(Recv);

/* ---- Immediate ---- */

int
PMPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
           MPI_Request *request)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_begin(call, TRANSFER_STANDARD, arguments, request));
}
MPI_ALIAS(Isend);

int
PMPI_Issend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
            MPI_Request *request)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_begin(call, TRANSFER_SYNCHRONOUS, arguments, request));
}
MPI_ALIAS(Issend);

int
PMPI_Ibsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
            MPI_Request *request)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_begin(call, TRANSFER_BUFFERED, arguments, request));
}
MPI_ALIAS(Ibsend);

int
PMPI_Irsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
            MPI_Request *request)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_begin(call, TRANSFER_STANDARD, arguments, request));
}
MPI_ALIAS(Irsend);

int
PMPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
           MPI_Request *request)
{
  BEGIN_CALL();
  const TransferArguments arguments = {buf, count, datatype, source, tag, comm};
  return call_result(call, transfer_begin(call, TRANSFER_RECEIVE, arguments, request));
}
MPI_ALIAS(Irecv);

/* ---- Persistent ---- */

int
PMPI_Send_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
               MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_plan(call, TRANSFER_STANDARD, arguments, request));
}
MPI_ALIAS(Send_init);

int
PMPI_Ssend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
                MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_plan(call, TRANSFER_SYNCHRONOUS, arguments, request));
}
MPI_ALIAS(Ssend_init);

int
PMPI_Bsend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
                MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_plan(call, TRANSFER_BUFFERED, arguments, request));
}
MPI_ALIAS(Bsend_init);

int
PMPI_Rsend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
                MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  const TransferArguments arguments = {buf, count, datatype, dest, tag, comm};
  return call_result(call, transfer_plan(call, TRANSFER_STANDARD, arguments, request));
}
MPI_ALIAS(Rsend_init);

int
PMPI_Recv_init(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
               MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  const TransferArguments arguments = {buf, count, datatype, source, tag, comm};
  return call_result(call, transfer_plan(call, TRANSFER_RECEIVE, arguments, request));
}
MPI_ALIAS(Recv_init);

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
