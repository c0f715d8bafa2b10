#include "sim/hosts/rdma.h"

#include "sim/hosts/deferred.h"
#include "sim/hosts/memory.h"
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
  if ((transfer->flags & (PACKET_OFFLOADED | TRANSFER_WITHIN_HOST)) == PACKET_OFFLOADED)
    deferred_post_to_nic(node, reply->done, item->op, item->cause);
  else
    deferred_post(node, reply->done, item->op, item->cause);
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
  transfer->flags |= request->transfer.flags & TRANSFER_COPIED;
  transfer->sent = (Callback){0};
  transfer->message.is_rdma = TRUE;
  transfer_details(transfer)->snapshot = old;
  outbox_send_from_nic(node, transfer, time);
}

/* The NIC does one at a time, for all its ranks. Returns when this one is done. */
static Time
apply_atomic(Node *node, HostNic *nic, const Rdma *operation)
{
  Machine *machine = node->machine;
  const double elements = (double) MAX(operation->elements, 1);
  const Time start = MAX(nic->atomics_free_at, machine->engine.now);

  nic->atomics_free_at =
      time_add(start, time_from_picoseconds(elements * (double) machine->costs.atomic));
  machine->quiet_at = MAX(machine->quiet_at, nic->atomics_free_at);
  if (nic->atomics_free_at > start && events_wanted(machine->config.events, EVENT_WORK)) {
    Event event = endpoint_event(&node->endpoint, EVENT_WORK);
    event.start = start;
    event.time = nic->atomics_free_at;
    event.work = (WorkEvent){.kind = WORK_ATOMIC, .agent = AGENT_NIC, .ready = start};
    node->endpoint.cause = events_emit(machine->config.events, &event);
  }
  return nic->atomics_free_at;
}

/* When the NIC can answer, which it does in order. It has to fetch what a get reads. */
static Time
serve(Node *node, const Transfer *request, const Rdma *operation)
{
  const Machine *machine = node->machine;
  Time served = machine->engine.now;

  if (machine->nics != NULL && operation->kind != RDMA_PUT && operation->kind != RDMA_GET)
    served = apply_atomic(node, &machine->nics[node->nic], operation);
  if (operation->kind == RDMA_GET && operation->length > 0 &&
      !(request->flags & TRANSFER_WITHIN_HOST))
    served = time_add(served, machine->costs.dma);
  return node->last_reply = MAX(served, node->last_reply);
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
  if (!(operation->flags & PACKET_CONTROL) && !operation->is_message)
    ENDPOINT_EMIT(endpoint, EVENT_RMA_APPLIED, event.start = event.time = node->machine->engine.now,
                  event.applied = (AppliedEvent){operation->kind != RDMA_PUT, writes});

  const Time served = serve(node, transfer, operation);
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
  /* Within a host, the origin's CPU copies to or from the target's memory. */
  if ((operation->kind == RDMA_PUT || operation->kind == RDMA_GET) &&
      transfer_needs_cpu(transfer)) {
    transfer->flags |= TRANSFER_COPIED;
    memory_copy_between(node_of(endpoint),
                        operation->kind == RDMA_GET ? operation->target : endpoint->rank,
                        operation->length);
  }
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
