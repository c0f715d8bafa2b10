#include "sim/mpi/point_to_point/p2p_call.h"

#include "sim/mpi/point_to_point/background.h"

typedef struct {
  Request request;
  Send send;
  void *packed;      /* NULL if the program's buffer is sent as it lies */
  Request *recalled; /* if this is a recall, the send that it asks back */
} Outgoing;

typedef struct {
  Request request;
  Receive receive;
  void *packed;
  TypedBuffer buffer; /* holds a reference to its type */
} Incoming;

/* ---- Arguments ---- */

static int
arg_peer(Call *call, const Comm *comm, int peer, const char *what)
{
  return peer == MPI_PROC_NULL ? MPI_SUCCESS : arg_rank(call, peer, comm_peer_count(comm), what);
}

int
arg_pattern(Call *call, const Comm *comm, int source, int tag)
{
  if (source != MPI_ANY_SOURCE)
    PROPAGATE(arg_peer(call, comm, source, "source"));
  return tag == MPI_ANY_TAG ? MPI_SUCCESS : arg_tag(call, tag);
}

int
arg_p2p_call(Call *call, P2pMode mode, P2pArguments arguments, P2pCall *p2p)
{
  *p2p = (P2pCall){.mode = mode, .peer = arguments.peer, .tag = arguments.tag};
  /* Programs written against MPICH leave out the type of an empty message. */
  if (arguments.count == 0 && arguments.datatype == MPI_DATATYPE_NULL)
    arguments.datatype = MPI_BYTE;
  PROPAGATE(arg_comm(call, arguments.comm, &p2p->comm));
  PROPAGATE(arg_buffer(call, arguments.address, arguments.count, arguments.datatype, &p2p->buffer));
  if (mode == P2P_MODE_RECEIVE)
    return arg_pattern(call, p2p->comm, arguments.peer, arguments.tag);
  PROPAGATE(arg_peer(call, p2p->comm, arguments.peer, "destination"));
  return arg_tag(call, arguments.tag);
}

Envelope
p2p_call_pattern(const Comm *comm, int source, int tag)
{
  return (Envelope){.context = comm_p2p_context(comm),
                    .tag = tag == MPI_ANY_TAG ? P2P_ANY : tag,
                    .source = source == MPI_ANY_SOURCE ? P2P_ANY : source};
}

static void
begin_operation(const P2pCall *p2p, gboolean copied)
{
  Endpoint *endpoint = p2p->comm->process->endpoint;
  const EventKind kind = p2p->mode == P2P_MODE_RECEIVE ? EVENT_RECEIVE : EVENT_SEND;
  const MessageEvent message = {.comm = p2p->comm,
                                .peer = p2p->peer,
                                .tag = p2p->tag,
                                .buffer = p2p->buffer,
                                .synchronous = p2p->mode == P2P_MODE_SYNCHRONOUS,
                                .blocking = p2p->blocking,
                                .buffered = copied,
                                .partition = p2p->envelope != NULL};

  if (p2p->internal)
    return;
  endpoint_begin_op(endpoint);
  ENDPOINT_EMIT(endpoint, kind, event.message = &message);
}

/* ---- Sending ---- */

static void
destroy_outgoing(Request *request)
{
  Outgoing *outgoing = (Outgoing *) request;

  g_clear_pointer(&outgoing->recalled, request_release);
  g_free(outgoing->packed);
  g_free(outgoing);
}

static Outgoing *
outgoing_new(Process *process)
{
  static const RequestClass class = {REQUEST_SEND, destroy_outgoing};
  Outgoing *outgoing = g_new0(Outgoing, 1);

  request_init(&outgoing->request, &class, process);
  return outgoing;
}

static Outgoing *
outgoing_of(Send *send)
{
  return G_STRUCT_MEMBER_P(send, -G_STRUCT_OFFSET(Outgoing, send));
}

static void
on_sent(Send *send)
{
  request_finish(&outgoing_of(send)->request);
}

static Request *
start_send(const P2pCall *p2p, gboolean copy)
{
  const Comm *comm = p2p->comm;
  const gsize length = typed_size(p2p->buffer);

  begin_operation(p2p, copy);
  Outgoing *outgoing = outgoing_new(comm->process);
  if (length > 0 && (copy || !typed_is_contiguous(p2p->buffer))) {
    outgoing->packed = g_malloc(length);
    typed_pack(p2p->buffer, outgoing->packed);
    transport_charge(comm->process->endpoint, WORK_COPY, length);
  }
  outgoing->send = (Send){
      .envelope = p2p->envelope != NULL ? *p2p->envelope
                                        : (Envelope){comm_p2p_context(comm), p2p->tag, comm->rank},
      .target = comm_peer_world_rank(comm, p2p->peer),
      .synchronous = p2p->mode == P2P_MODE_SYNCHRONOUS,
      .data = outgoing->packed != NULL ? outgoing->packed : typed_start(p2p->buffer),
      .length = length,
      .done = on_sent};
  p2p_send(comm->process, &outgoing->send);
  return &outgoing->request;
}

Request *
p2p_call_send_copy(const P2pCall *p2p)
{
  Request *request = start_send(p2p, TRUE);

  ENDPOINT_EMIT(request->process->endpoint, EVENT_COMPLETION, event.op = request->op);
  request->op = 0;
  return request;
}

static Request *
finished_send(Process *process, OpId op)
{
  Request *request = &outgoing_new(process)->request;

  request->op = op;
  request_finish(request);
  return request;
}

static int
start_buffered(Call *call, const P2pCall *p2p, Request **request)
{
  SendBuffer *buffer;
  gsize room;
  PROPAGATE(background_find_room(call, p2p->comm, typed_size(p2p->buffer), &buffer, &room));

  Request *copy = start_send(p2p, TRUE);
  *request = finished_send(call->process, copy->op);
  ((Outgoing *) *request)->send = ((Outgoing *) copy)->send; /* for a recall */
  background_adopt(copy, buffer, room);
  return MPI_SUCCESS;
}

/* ---- Receiving ---- */

static void
destroy_incoming(Request *request)
{
  Incoming *incoming = (Incoming *) request;

  datatype_unref(incoming->buffer.type);
  g_free(incoming->packed);
  g_free(incoming);
}

static Incoming *
incoming_new(Process *process)
{
  static const RequestClass class = {REQUEST_RECEIVE, destroy_incoming};
  Incoming *incoming = g_new0(Incoming, 1);

  request_init(&incoming->request, &class, process);
  return incoming;
}

static void
on_received(Receive *receive)
{
  Incoming *incoming = G_STRUCT_MEMBER_P(receive, -G_STRUCT_OFFSET(Incoming, receive));
  Request *request = &incoming->request;
  const gsize stored = MIN(receive->length, typed_size(incoming->buffer));

  if (incoming->packed != NULL) {
    transport_charge(request->process->endpoint, WORK_COPY, stored);
    typed_unpack(incoming->packed, stored, incoming->buffer);
  }
  request->status = (Status){.source = receive->link.envelope.source,
                             .tag = (int) receive->link.envelope.tag,
                             .error = stored < receive->length ? MPI_ERR_TRUNCATE : MPI_SUCCESS,
                             .bytes = stored};
  request_finish(request);
}

static Incoming *
prepare_receive(const P2pCall *p2p)
{
  const gsize room = typed_size(p2p->buffer);

  begin_operation(p2p, FALSE);
  Incoming *incoming = incoming_new(p2p->comm->process);
  incoming->buffer = p2p->buffer;
  datatype_ref(incoming->buffer.type);
  if (!typed_is_contiguous(p2p->buffer))
    incoming->packed = g_malloc(room);
  incoming->receive = (Receive){
      .link.envelope =
          p2p->envelope != NULL ? *p2p->envelope : p2p_call_pattern(p2p->comm, p2p->peer, p2p->tag),
      .data = incoming->packed != NULL ? incoming->packed : typed_start(p2p->buffer),
      .length = room,
      .done = on_received};
  return incoming;
}

static Request *
start_receive(const P2pCall *p2p)
{
  Incoming *incoming = prepare_receive(p2p);

  p2p_receive(incoming->request.process, &incoming->receive);
  return &incoming->request;
}

Request *
p2p_call_receive_claimed(const P2pCall *p2p, Arrival *arrival)
{
  Incoming *incoming = prepare_receive(p2p);

  p2p_receive_claimed(incoming->request.process, arrival, &incoming->receive);
  return &incoming->request;
}

static Request *
receive_nothing(Process *process)
{
  Request *request = &incoming_new(process)->request;

  request->op = 0;
  request->status = STATUS_OF_PROC_NULL;
  request_finish(request);
  return request;
}

int
p2p_call_receive_error(const Request *request)
{
  const Status *status = &request->status;

  if (status->error == MPI_SUCCESS)
    return MPI_SUCCESS;
  return process_misuse(request->process, status->error, RULE_ARGUMENT,
                        "the message from rank %d with tag %d has %" G_GSIZE_FORMAT
                        " bytes, but the receive has room for only %" G_GUINT64_FORMAT,
                        status->source, status->tag, ((const Incoming *) request)->receive.length,
                        status->bytes);
}

Request *
p2p_call_post(const P2pCall *p2p)
{
  return p2p->mode == P2P_MODE_RECEIVE ? start_receive(p2p) : start_send(p2p, FALSE);
}

int
p2p_call_start(Call *call, const P2pCall *p2p, Request **request)
{
  const gboolean receives = p2p->mode == P2P_MODE_RECEIVE;

  if (p2p->peer == MPI_PROC_NULL)
    *request = receives ? receive_nothing(call->process) : finished_send(call->process, 0);
  else if (p2p->mode == P2P_MODE_BUFFERED)
    return start_buffered(call, p2p, request);
  else
    *request = p2p_call_post(p2p);
  return MPI_SUCCESS;
}

/* ---- Cancelling ---- */

static void
finish_recall(gpointer recall)
{
  request_finish(recall);
}

/* A message that was matched first may still be reading the program's buffer. */
static void
on_recall_answered(Send *send)
{
  Outgoing *recall = outgoing_of(send);

  recall->request.status.cancelled = send->cancelled;
  request_then(recall->recalled, (Callback){finish_recall, recall});
}

/* Only the target knows whether a message is matched, so even a finished send has to ask. */
static Request *
recall_send(Outgoing *original)
{
  Process *process = original->request.process;
  Outgoing *recall = outgoing_new(process);

  recall->recalled = &original->request;
  recall->request.op = original->request.op;
  recall->send = original->send;
  recall->send.done = on_recall_answered;
  p2p_cancel_send(process, &recall->send);
  return &recall->request;
}

static void
withdraw_receive(Incoming *incoming)
{
  Request *request = &incoming->request;

  if (request->finished || !p2p_cancel_receive(request->process, &incoming->receive))
    return;
  request->status = (Status){.source = MPI_ANY_SOURCE, .tag = MPI_ANY_TAG, .cancelled = TRUE};
  request_finish(request);
}

Request *
p2p_call_cancel(Request *request)
{
  if (request->class->kind == REQUEST_RECEIVE) {
    withdraw_receive((Incoming *) request);
    return request;
  }
  Outgoing *outgoing = (Outgoing *) request;
  const gboolean to_nobody = request->op == 0;
  return to_nobody || outgoing->recalled != NULL ? request : recall_send(outgoing);
}
