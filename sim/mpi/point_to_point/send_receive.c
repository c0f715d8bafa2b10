/* Sends and receives: blocking, immediate and persistent, in each mode. */
#include "sim/mpi/counted.h"
#include "sim/mpi/point_to_point/probe.h"
#include "sim/mpi/requests/compound.h"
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

typedef struct {
  Persistent persistent;
  P2pCall p2p;
} PersistentP2p;

static int
start_persistent(Call *call, Persistent *persistent, Request **request)
{
  return p2p_call_start(call, &((PersistentP2p *) persistent)->p2p, request);
}

static void
free_persistent(Persistent *persistent)
{
  datatype_unref(((PersistentP2p *) persistent)->p2p.buffer.type);
  g_free(persistent);
}

static int
p2p_call_plan(Call *call, P2pMode mode, P2pArguments arguments, MPI_Request *handle)
{
  P2pCall p2p;
  PROPAGATE(arg_p2p_call(call, mode, arguments, &p2p));
  PROPAGATE(arg_pointer(call, handle, "request"));

  static const PersistentClass class = {start_persistent, free_persistent};
  PersistentP2p *made = g_new(PersistentP2p, 1);
  *made = (PersistentP2p){{&class}, p2p};
  datatype_ref(p2p.buffer.type);
  *handle = request_handle_new_persistent(&made->persistent, p2p.comm);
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

typedef struct {
  P2pArguments out, in;
  gboolean replaces;
} Exchange;

static int
start_exchange(Call *call, const Exchange *exchange, Request **sending, Request **receiving)
{
  P2pCall send, receive;
  PROPAGATE(arg_p2p_call(call, P2P_MODE_STANDARD, exchange->out, &send));
  PROPAGATE(arg_p2p_call(call, P2P_MODE_RECEIVE, exchange->in, &receive));

  if (exchange->replaces && send.peer != MPI_PROC_NULL)
    *sending = p2p_call_send_copy(&send);
  else
    PROPAGATE(p2p_call_start(call, &send, sending));
  return p2p_call_start(call, &receive, receiving);
}

static int
exchange_now(Call *call, const Exchange *exchange, MPI_Status *status)
{
  Request *sending, *receiving;
  PROPAGATE(start_exchange(call, exchange, &sending, &receiving));

  const int error = request_conclude(receiving, status);
  request_conclude(sending, MPI_STATUS_IGNORE);
  return error;
}

static int
exchange_begin(Call *call, const Exchange *exchange, MPI_Request *handle)
{
  Comm *comm;
  Request *sending, *receiving;
  PROPAGATE(arg_comm(call, exchange->out.comm, &comm));
  PROPAGATE(arg_pointer(call, handle, "request"));
  PROPAGATE(start_exchange(call, exchange, &sending, &receiving));

  Compound *both = compound_new(call->process);
  both->speaker = receiving;
  compound_add(both, sending);
  compound_add(both, receiving);
  compound_drop(both);
  *handle = request_publish(&both->request, comm);
  return MPI_SUCCESS;
}

#define SENDRECV(name, action, Outcome)                                                            \
  int COUNTED(name)(const void *sendbuf, Count sendcount, MPI_Datatype sendtype, int dest,         \
                    int sendtag, void *recvbuf, Count recvcount, MPI_Datatype recvtype,            \
                    int source, int recvtag, MPI_Comm comm, Outcome outcome)                       \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const Exchange exchange = {{sendbuf, sendcount, sendtype, dest, sendtag, comm},                \
                               {recvbuf, recvcount, recvtype, source, recvtag, comm},              \
                               FALSE};                                                             \
    return call_result(call, action(call, &exchange, outcome));                                    \
  }                                                                                                \
  int COUNTED(name##_replace)(void *buf, Count count, MPI_Datatype datatype, int dest,             \
                              int sendtag, int source, int recvtag, MPI_Comm comm,                 \
                              Outcome outcome)                                                     \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const Exchange exchange = {{buf, count, datatype, dest, sendtag, comm},                        \
                               {buf, count, datatype, source, recvtag, comm},                      \
                               TRUE};                                                              \
    return call_result(call, action(call, &exchange, outcome));                                    \
  }                                                                                                \
  COUNTED_ALIAS(name);                                                                             \
  COUNTED_ALIAS(name##_replace)

SENDRECV(Sendrecv, exchange_now, MPI_Status *);
SENDRECV(Isendrecv, exchange_begin, MPI_Request *);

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
