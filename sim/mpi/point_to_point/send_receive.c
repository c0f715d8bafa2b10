/* Sends and receives: blocking, immediate and persistent, in each mode. */
#include "sim/mpi/counted.h"
#include "sim/mpi/point_to_point/probe.h"
#include "sim/mpi/requests/request_handle.h"

static int
p2p_call_now(Call *call, P2pMode mode, P2pArguments arguments, MPI_Status *status)
{
  P2pCall p2p;
  Request *request;
  PROPAGATE(arg_p2p_call(call, mode, arguments, &p2p));
  p2p.blocking = TRUE;
  PROPAGATE(p2p_call_start(call, &p2p, &request));
  return request_conclude(request, status);
}

static int
p2p_call_begin(Call *call, P2pMode mode, P2pArguments arguments, MPI_Request *handle)
{
  P2pCall p2p;
  Request *request;
  PROPAGATE(arg_p2p_call(call, mode, arguments, &p2p));
  PROPAGATE(arg_pointer(call, handle, "request"));
  PROPAGATE(p2p_call_start(call, &p2p, &request));
  *handle = request_publish(request, p2p.comm);
  return MPI_SUCCESS;
}

static int
p2p_call_plan(Call *call, P2pMode mode, P2pArguments arguments, MPI_Request *handle)
{
  P2pCall p2p;
  PROPAGATE(arg_p2p_call(call, mode, arguments, &p2p));
  PROPAGATE(arg_pointer(call, handle, "request"));
  *handle = request_handle_new_persistent(&p2p);
  return MPI_SUCCESS;
}

/* ---- One way. The entry points differ only in their mode and their last parameter. ---- */

#define BLOCKING_SEND(name, mode)                                                                  \
  int COUNTED(name)(const void *buf, Count count, MPI_Datatype datatype, int dest, int tag,        \
                    MPI_Comm comm)                                                                 \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const P2pArguments arguments = {buf, count, datatype, dest, tag, comm};                        \
    return call_result(call, p2p_call_now(call, mode, arguments, MPI_STATUS_IGNORE));              \
  }                                                                                                \
  COUNTED_ALIAS(name)

BLOCKING_SEND(Send, P2P_MODE_STANDARD);
BLOCKING_SEND(Ssend, P2P_MODE_SYNCHRONOUS);
BLOCKING_SEND(Bsend, P2P_MODE_BUFFERED);
BLOCKING_SEND(Rsend, P2P_MODE_STANDARD);

int
COUNTED(Recv)(void *buf, Count count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
              MPI_Status *status)
{
  BEGIN_CALL();
  const P2pArguments arguments = {buf, count, datatype, source, tag, comm};
  return call_result(call, p2p_call_now(call, P2P_MODE_RECEIVE, arguments, status));
}
COUNTED_ALIAS(Recv);

#define WITH_REQUEST(name, Address, mode, begin, action)                                           \
  int COUNTED(name)(Address buf, Count count, MPI_Datatype datatype, int peer, int tag,            \
                    MPI_Comm comm, MPI_Request *request)                                           \
  {                                                                                                \
    begin();                                                                                       \
    const P2pArguments arguments = {buf, count, datatype, peer, tag, comm};                        \
    return call_result(call, action(call, mode, arguments, request));                              \
  }                                                                                                \
  COUNTED_ALIAS(name)

#define IMMEDIATE(name, Address, mode) WITH_REQUEST(name, Address, mode, BEGIN_CALL, p2p_call_begin)
#define PERSISTENT(name, Address, mode)                                                            \
  WITH_REQUEST(name, Address, mode, BEGIN_LOCAL_CALL, p2p_call_plan)

IMMEDIATE(Isend, const void *, P2P_MODE_STANDARD);
IMMEDIATE(Issend, const void *, P2P_MODE_SYNCHRONOUS);
IMMEDIATE(Ibsend, const void *, P2P_MODE_BUFFERED);
IMMEDIATE(Irsend, const void *, P2P_MODE_STANDARD);
IMMEDIATE(Irecv, void *, P2P_MODE_RECEIVE);

PERSISTENT(Send_init, const void *, P2P_MODE_STANDARD);
PERSISTENT(Ssend_init, const void *, P2P_MODE_SYNCHRONOUS);
PERSISTENT(Bsend_init, const void *, P2P_MODE_BUFFERED);
PERSISTENT(Rsend_init, const void *, P2P_MODE_STANDARD);
PERSISTENT(Recv_init, void *, P2P_MODE_RECEIVE);

/* ---- Both at once ---- */

int
COUNTED(Sendrecv)(const void *sendbuf, Count sendcount, MPI_Datatype sendtype, int dest,
                  int sendtag, void *recvbuf, Count recvcount, MPI_Datatype recvtype, int source,
                  int recvtag, MPI_Comm comm, MPI_Status *status)
{
  BEGIN_CALL();
  const P2pArguments out = {sendbuf, sendcount, sendtype, dest, sendtag, comm};
  const P2pArguments in = {recvbuf, recvcount, recvtype, source, recvtag, comm};
  P2pCall send, receive;
  TRY(arg_p2p_call(call, P2P_MODE_STANDARD, out, &send));
  TRY(arg_p2p_call(call, P2P_MODE_RECEIVE, in, &receive));

  Request *sending, *receiving;
  TRY(p2p_call_start(call, &send, &sending));
  TRY(p2p_call_start(call, &receive, &receiving));
  const int error = request_conclude(receiving, status);
  request_conclude(sending, MPI_STATUS_IGNORE);
  return call_result(call, error);
}
COUNTED_ALIAS(Sendrecv);

int
COUNTED(Sendrecv_replace)(void *buf, Count count, MPI_Datatype datatype, int dest, int sendtag,
                          int source, int recvtag, MPI_Comm comm, MPI_Status *status)
{
  BEGIN_CALL();
  const P2pArguments out = {buf, count, datatype, dest, sendtag, comm};
  const P2pArguments in = {buf, count, datatype, source, recvtag, comm};
  P2pCall send, receive;
  TRY(arg_p2p_call(call, P2P_MODE_STANDARD, out, &send));
  TRY(arg_p2p_call(call, P2P_MODE_RECEIVE, in, &receive));

  Request *sending = dest != MPI_PROC_NULL ? p2p_call_send_copy(&send) : NULL;
  Request *receiving;
  TRY(p2p_call_start(call, &receive, &receiving));
  const int error = request_conclude(receiving, status);
  if (sending != NULL)
    request_conclude(sending, MPI_STATUS_IGNORE);
  return call_result(call, error);
}
COUNTED_ALIAS(Sendrecv_replace);

/* ---- After a matched probe ---- */

int
COUNTED(Mrecv)(void *buf, Count count, MPI_Datatype datatype, MPI_Message *message,
               MPI_Status *status)
{
  BEGIN_CALL();
  P2pCall p2p;
  Request *receiving;
  TRY(arg_matched(call, buf, count, datatype, message, &p2p));
  p2p.blocking = TRUE;
  TRY(receive_matched(call, &p2p, message, &receiving));
  return call_result(call, request_conclude(receiving, status));
}
COUNTED_ALIAS(Mrecv);

int
COUNTED(Imrecv)(void *buf, Count count, MPI_Datatype datatype, MPI_Message *message,
                MPI_Request *request)
{
  BEGIN_CALL();
  P2pCall p2p;
  Request *receiving;
  TRY(arg_matched(call, buf, count, datatype, message, &p2p));
  TRY(arg_pointer(call, request, "request"));

  g_autoptr(Comm) comm = comm_ref(p2p.comm);
  TRY(receive_matched(call, &p2p, message, &receiving));
  *request = request_publish(receiving, comm);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Imrecv);
