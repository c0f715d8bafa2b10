/* The sending side of partitioned communication. A partition leaves as soon as it is ready. */
#include "sim/mpi/point_to_point/partitioned.h"

typedef struct {
  Partitioned partitioned;
  PartitionLayout layout;
  guint8 *ready; /* by partition, since the last start */
} PartitionedSend;

static int
start_send(Call *call, Persistent *persistent, Request **request)
{
  PartitionedSend *send = (PartitionedSend *) persistent;
  Partitioned *partitioned = &send->partitioned;

  partitioned_announce_start(partitioned);
  Compound *whole = compound_new(call->process);
  for (int i = 0; i < partitioned->partitions; i++) {
    send->ready[i] = FALSE;
    compound_hold(whole);
  }
  if (!partitioned->started_before && partitioned->first.peer != MPI_PROC_NULL) {
    endpoint_begin_op(call->process->endpoint);
    Request *layout = partitioned_post(partitioned, LAYOUT_MESSAGE,
                                       bytes_at(&send->layout, sizeof send->layout), TRUE);
    layout->op = 0;
    compound_add(whole, layout);
  }
  partitioned->started_before = TRUE;
  *request = &whole->request;
  compound_drop(whole);
  return MPI_SUCCESS;
}

static void
free_send(Persistent *persistent)
{
  PartitionedSend *send = (PartitionedSend *) persistent;

  partitioned_clear(&send->partitioned);
  g_free(send->ready);
  g_free(send);
}

static const PersistentClass send_class = {start_send, free_send};

int
PMPI_Psend_init(const void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int dest,
                int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  const P2pArguments arguments = {buf, count, datatype, dest, tag, comm};
  Partitioned made;
  TRY(arg_partitioned(call, P2P_MODE_STANDARD, arguments, partitions, info, request, &made));

  PartitionedSend *send = g_new(PartitionedSend, 1);
  made.persistent.class = &send_class;
  *send = (PartitionedSend){
      made, {partitions, (gint64) typed_size(made.first.buffer)}, g_malloc(partitions)};
  *request = request_handle_new_persistent(&send->partitioned.persistent, made.first.comm);
  return MPI_SUCCESS;
}
MPI_ALIAS(Psend_init);

static int
arg_started_send(Call *call, MPI_Request handle, RequestHandle **entry)
{
  PROPAGATE(arg_partitioned_request(call, handle, &send_class, "MPI_Psend_init", entry));
  if ((*entry)->active != NULL)
    return MPI_SUCCESS;
  return process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE,
                        "the request has not been started with MPI_Start");
}

static int
mark_ready(Call *call, const RequestHandle *entry, int index)
{
  PartitionedSend *send = (PartitionedSend *) entry->persistent;
  const Partitioned *partitioned = &send->partitioned;
  Compound *whole = (Compound *) entry->active;

  PROPAGATE(arg_partition(call, partitioned, index));
  if (send->ready[index])
    return process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE,
                          "partition %d is already marked ready", index);
  send->ready[index] = TRUE;
  if (partitioned->first.peer != MPI_PROC_NULL)
    compound_add(
        whole, partitioned_post(partitioned, index, partitioned_buffer(partitioned, index), FALSE));
  compound_drop(whole);
  return MPI_SUCCESS;
}

int
PMPI_Pready(int partition, MPI_Request request)
{
  BEGIN_CALL();
  RequestHandle *entry;
  TRY(arg_started_send(call, request, &entry));
  return call_result(call, mark_ready(call, entry, partition));
}
MPI_ALIAS(Pready);

int
PMPI_Pready_range(int partition_low, int partition_high, MPI_Request request)
{
  BEGIN_CALL();
  RequestHandle *entry;
  TRY(arg_started_send(call, request, &entry));
  for (int partition = partition_low; partition <= partition_high; partition++)
    TRY(mark_ready(call, entry, partition));
  return MPI_SUCCESS;
}
MPI_ALIAS(Pready_range);

int
PMPI_Pready_list(int length, const int array_of_partitions[], MPI_Request request)
{
  BEGIN_CALL();
  RequestHandle *entry;
  TRY(arg_started_send(call, request, &entry));
  TRY(arg_count(call, length));
  TRY(arg_array(call, array_of_partitions, length, "array_of_partitions"));
  for (int i = 0; i < length; i++)
    TRY(mark_ready(call, entry, array_of_partitions[i]));
  return MPI_SUCCESS;
}
MPI_ALIAS(Pready_list);
