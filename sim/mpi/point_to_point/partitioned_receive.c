/* The receiving side of partitioned communication. To the observers each of its partitions is a
 * receive, which is complete once the messages that cover it are in. */
#include "sim/mpi/point_to_point/partitioned.h"

typedef struct PartitionedReceive PartitionedReceive;

/* One of the sender's partitions. */
typedef struct {
  PartitionedReceive *receive;
  Request *request;
} Message;

struct PartitionedReceive {
  Partitioned partitioned;
  gint64 bytes;           /* of each of its own partitions */
  guint8 *packed;         /* NULL if the program's buffer has no gaps */
  PartitionLayout layout; /* the sender's */
  Request *layout_request;
  Message *messages;
  /* Since the last start. */
  Compound *whole; /* its parts are the partitions */
  gint64 *missing; /* bytes, by partition */
  gint64 messages_left;
};

static Request *
partition_of(const PartitionedReceive *receive, gint64 index)
{
  return receive->whole->parts->pdata[index];
}

static gboolean
sizes_agree(const PartitionedReceive *receive)
{
  return receive->layout.partitions * receive->layout.bytes ==
         receive->partitioned.partitions * receive->bytes;
}

/* Whether the messages fill the partitions, one by one. */
static gboolean
has_data(const PartitionedReceive *receive)
{
  return sizes_agree(receive) && receive->layout.partitions * receive->layout.bytes > 0;
}

static void
take_bytes(PartitionedReceive *receive, gint64 start, gint64 end)
{
  const gint64 bytes = receive->bytes;

  for (gint64 index = start / bytes; index * bytes < end; index++) {
    receive->missing[index] -= MIN(end, (index + 1) * bytes) - MAX(start, index * bytes);
    if (receive->missing[index] > 0)
      continue;
    if (receive->packed != NULL) {
      transport_charge(receive->whole->request.process->endpoint, WORK_COPY, bytes);
      typed_unpack(receive->packed + index * bytes, bytes,
                   partitioned_buffer(&receive->partitioned, (int) index));
    }
    compound_drop(partition_of(receive, index));
  }
}

static void
count_down(PartitionedReceive *receive)
{
  if (--receive->messages_left > 0)
    return;
  for (guint i = 0; !has_data(receive) && i < receive->whole->parts->len; i++)
    compound_drop(partition_of(receive, i));
  compound_drop(receive->whole);
}

static void
on_message(gpointer data)
{
  Message *message = data;
  PartitionedReceive *receive = message->receive;
  const gint64 start = (message - receive->messages) * receive->layout.bytes;

  g_clear_pointer(&message->request, request_release);
  if (has_data(receive))
    take_bytes(receive, start, start + receive->layout.bytes);
  count_down(receive);
}

static void
refuse_sizes(const PartitionedReceive *receive)
{
  const gint64 sent = receive->layout.partitions * receive->layout.bytes;
  const gint64 room = receive->partitioned.partitions * receive->bytes;

  compound_fail(receive->whole, sent > room ? MPI_ERR_TRUNCATE : MPI_ERR_COUNT,
                g_strdup_printf("the partitioned send of rank %d has %" G_GINT64_FORMAT
                                " bytes, but the receive has %" G_GINT64_FORMAT,
                                receive->partitioned.first.peer, sent, room));
}

/* Each message belongs to the partition in which it starts. */
static void
post_messages(PartitionedReceive *receive)
{
  const Partitioned *partitioned = &receive->partitioned;
  Endpoint *endpoint = receive->whole->request.process->endpoint;
  const OpId outer = endpoint->op;
  const gint64 length = has_data(receive) ? receive->layout.bytes : 0;
  void *memory = receive->packed != NULL ? receive->packed : typed_start(partitioned->first.buffer);

  if (!sizes_agree(receive))
    refuse_sizes(receive);
  receive->messages_left = receive->layout.partitions + 1;
  for (gint64 i = 0; i < receive->layout.partitions; i++) {
    Message *message = &receive->messages[i];
    if (partitioned->partitions > 0)
      endpoint->op = partition_of(receive, length > 0 ? i * length / receive->bytes : 0)->op;
    *message = (Message){
        receive, partitioned_post(partitioned, i,
                                  bytes_at(typed_address(memory, i * length), length), TRUE)};
    request_then(message->request, (Callback){on_message, message});
  }
  endpoint->op = outer;
  count_down(receive);
}

static void
on_layout(gpointer data)
{
  PartitionedReceive *receive = data;

  g_clear_pointer(&receive->layout_request, request_release);
  receive->messages = g_new0(Message, receive->layout.partitions);
  post_messages(receive);
}

static void
begin_partition(PartitionedReceive *receive, int index)
{
  const P2pCall *first = &receive->partitioned.first;
  Process *process = first->comm->process;
  const MessageEvent message = {.comm = first->comm,
                                .peer = first->peer,
                                .tag = first->tag,
                                .buffer = partitioned_buffer(&receive->partitioned, index),
                                .partition = TRUE};
  Compound *partition = compound_new(process);

  partition->request.op = endpoint_begin_op(process->endpoint);
  ENDPOINT_EMIT(process->endpoint, EVENT_RECEIVE, event.message = &message);
  receive->missing[index] = receive->bytes;
  compound_add(receive->whole, &partition->request);
}

static int
start_receive(Call *call, Persistent *persistent, Request **request)
{
  PartitionedReceive *receive = (PartitionedReceive *) persistent;
  Partitioned *partitioned = &receive->partitioned;

  if (partitioned->first.peer == MPI_PROC_NULL)
    return p2p_call_start(call, &partitioned->first, request);
  partitioned_announce_start(partitioned);
  receive->whole = compound_new(call->process);
  *request = &receive->whole->request;
  (*request)->status = (Status){.source = partitioned->first.peer,
                                .tag = partitioned->first.tag,
                                .bytes = partitioned->partitions * receive->bytes};
  for (int i = 0; i < partitioned->partitions; i++)
    begin_partition(receive, i);

  if (partitioned->started_before) {
    post_messages(receive);
    return MPI_SUCCESS;
  }
  partitioned->started_before = TRUE;
  endpoint_begin_op(call->process->endpoint);
  receive->layout_request = partitioned_post(
      partitioned, LAYOUT_MESSAGE, bytes_at(&receive->layout, sizeof receive->layout), TRUE);
  request_then(receive->layout_request, (Callback){on_layout, receive});
  return MPI_SUCCESS;
}

static void
free_receive(Persistent *persistent)
{
  PartitionedReceive *receive = (PartitionedReceive *) persistent;

  partitioned_clear(&receive->partitioned);
  g_free(receive->packed);
  g_free(receive->messages);
  g_free(receive->missing);
  g_free(receive);
}

static const PersistentClass receive_class = {start_receive, free_receive};

int
PMPI_Precv_init(void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int source,
                int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  const P2pArguments arguments = {buf, count, datatype, source, tag, comm};
  Partitioned made;
  TRY(arg_partitioned(call, P2P_MODE_RECEIVE, arguments, partitions, info, request, &made));

  PartitionedReceive *receive = g_new0(PartitionedReceive, 1);
  made.persistent.class = &receive_class;
  receive->partitioned = made;
  receive->bytes = (gint64) typed_size(made.first.buffer);
  receive->missing = g_new(gint64, partitions);
  if (!datatype_is_contiguous(made.first.buffer.type, count * partitions))
    receive->packed = g_malloc(receive->bytes * partitions);
  *request = request_handle_new_persistent(&receive->partitioned.persistent, made.first.comm);
  return MPI_SUCCESS;
}
MPI_ALIAS(Precv_init);

int
PMPI_Parrived(MPI_Request request, int partition, int *flag)
{
  BEGIN_CALL();
  RequestHandle *entry;
  TRY(arg_pointer(call, flag, "flag"));
  *flag = TRUE;
  if (request == MPI_REQUEST_NULL)
    return MPI_SUCCESS;
  TRY(arg_partitioned_request(call, request, &receive_class, "MPI_Precv_init", &entry));
  const PartitionedReceive *receive = (PartitionedReceive *) entry->persistent;
  TRY(arg_partition(call, &receive->partitioned, partition));
  if (entry->active == NULL || receive->partitioned.first.peer == MPI_PROC_NULL)
    return MPI_SUCCESS;

  Request *part = partition_of(receive, partition);
  if (!part->complete)
    request_announce(part, EVENT_AWAIT);
  transport_poll(call->process->endpoint, part->complete ? POLL_BOUNDED : POLL_TEST);
  *flag = part->complete;
  if (*flag) {
    request_announce(part, EVENT_COMPLETION);
    part->op = 0; /* so that it is announced once */
  }
  return MPI_SUCCESS;
}
MPI_ALIAS(Parrived);
