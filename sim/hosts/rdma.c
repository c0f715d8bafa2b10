#include "sim/hosts/rdma.h"

#include "sim/hosts/deferred.h"
#include "sim/hosts/outbox.h"
#include "sim/hosts/progress.h"

typedef struct {
  Transfer transfer;
  Rdma operation;
  char compare[RDMA_COMPARE_LIMIT];
} RdmaRequest;

typedef struct {
  Transfer transfer;
  void *result;
  Callback done;
} RdmaReply;

static void
on_reply(Node *node, Item *item)
{
  Transfer *transfer = transfer_of_item(item);
  const RdmaReply *reply = (RdmaReply *) transfer;

  if (transfer_details(transfer)->snapshot != NULL)
    memcpy(reply->result, transfer_details(transfer)->snapshot, transfer_length(transfer));
  deferred_post(node, reply->done, transfer->item.op, transfer->item.cause);
  transfer_free(transfer);
}

/* Takes `old`, the bytes that were read. */
static void
send_reply(Node *node, const RdmaRequest *request, void *old, Time time)
{
  const Rdma *operation = &request->operation;
  const gboolean reads = rdma_reads(operation);
  Transfer *transfer = transfer_new(node, request->transfer.message.source_rank,
                                    operation->flags | PACKET_BUFFERED | TRANSFER_HAS_DETAILS,
                                    sizeof(RdmaReply), reads ? operation->length : 0);

  ((RdmaReply *) transfer)->result = operation->result;
  ((RdmaReply *) transfer)->done = operation->done;
  transfer->item.run = on_reply;
  transfer_details(transfer)->label = reads ? "reply" : "ack";
  transfer->sent = (Callback){0};
  transfer->message.is_rdma = TRUE;
  transfer_details(transfer)->snapshot = old;
  outbox_send_from_nic(node, transfer, time);
}

/* Returns when the NIC can answer. Other operations wait behind atomics, which keeps the order. */
static Time
occupy_nic(Node *node, const Rdma *operation)
{
  Machine *machine = node->machine;
  const gboolean is_atomic =
      operation->kind == RDMA_FETCH_OP || operation->kind == RDMA_COMPARE_SWAP;
  const double elements = is_atomic ? (double) MAX(operation->elements, 1) : 0;
  const Time start = MAX(node->atomics_free_at, machine->engine.now);

  node->atomics_free_at =
      time_add(start, time_from_picoseconds(elements * (double) machine->costs.atomic));
  machine->quiet_at = MAX(machine->quiet_at, node->atomics_free_at);
  if (node->atomics_free_at > start && events_wanted(machine->config.events, EVENT_WORK)) {
    Event event = endpoint_event(&node->endpoint, EVENT_WORK);
    event.start = start;
    event.time = node->atomics_free_at;
    event.work = (WorkEvent){.kind = WORK_ATOMIC, .agent = AGENT_NIC, .ready = start};
    node->endpoint.cause = events_emit(machine->config.events, &event);
  }
  return node->atomics_free_at;
}

static void
on_request(Node *node, Item *item)
{
  Transfer *transfer = transfer_of_item(item);
  const RdmaRequest *request = (RdmaRequest *) transfer;
  const Rdma *operation = &request->operation;
  Endpoint *endpoint = &node->endpoint;
  const gboolean reads = rdma_reads(operation);
  void *old = reads && operation->result != NULL ? g_malloc0(operation->length) : NULL;

  endpoint->op = transfer->item.op;
  endpoint->cause = transfer->item.cause;
  const gboolean writes = regions_apply(node->regions, operation,
                                        transfer_details(transfer)->payload, request->compare, old);
  if (!(operation->flags & PACKET_CONTROL))
    ENDPOINT_EMIT(endpoint, EVENT_RMA_APPLIED, event.start = event.time = node->machine->engine.now,
                  event.applied = (AppliedEvent){operation->kind != RDMA_PUT, writes});

  const Time served = occupy_nic(node, operation);
  if (reads || operation->done.run != NULL)
    send_reply(node, request, old, served);

  endpoint->cause = transfer->item.cause;
  if (writes)
    progress_serve(node); /* the rank may be waiting for that memory to change */
  transfer_free(transfer);
}

void
rdma_start(Endpoint *endpoint, const Rdma *operation)
{
  const gboolean compares = operation->kind == RDMA_COMPARE_SWAP;
  const gsize operand = rdma_has_operand(operation) ? operation->length : 0;
  Transfer *transfer =
      transfer_new(node_of(endpoint), operation->target, operation->flags | TRANSFER_HAS_DETAILS,
                   sizeof(RdmaRequest), compares ? 2 * operand : operand);
  RdmaRequest *request = (RdmaRequest *) transfer;
  TransferDetails *details = transfer_details(transfer);

  request->operation = *operation;
  if (compares && operation->compare != NULL) {
    g_assert(operand <= RDMA_COMPARE_LIMIT);
    memcpy(request->compare, operation->compare, operand);
  }
  transfer->item.run = on_request;
  details->label = operation->label;
  transfer->message.is_rdma = TRUE;
  transfer->sent = operation->source_free;
  details->payload = operand > 0 ? operation->source : NULL;
  details->payload_size = operand;
  if (operation->flags & PACKET_BUFFERED)
    details->payload = details->snapshot = g_memdup2(details->payload, operand);
  outbox_send(node_of(endpoint), transfer);
}

void
rdma_expose(Endpoint *endpoint, RegionId id, const Region *region)
{
  node_of(endpoint)->machine->has_regions = TRUE;
  regions_expose(&node_of(endpoint)->regions, id, region);
}

void
rdma_attach(Endpoint *endpoint, RegionId id, gint64 address, void *memory, gsize size,
            gboolean attached)
{
  regions_attach(node_of(endpoint)->regions, id, address, memory, size, attached);
}

const Region *
rdma_region(Endpoint *endpoint, int rank, RegionId id)
{
  return regions_find(node_of(endpoint)->machine->nodes[rank].regions, id);
}

gboolean
rdma_covers(Endpoint *endpoint, int rank, RegionId id, gint64 offset, gsize length)
{
  return regions_cover(node_of(endpoint)->machine->nodes[rank].regions, id, offset, length);
}
