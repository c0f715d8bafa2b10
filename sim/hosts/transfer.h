/* The one record of a packet, from the call that sends it to the handler that takes it. */
#pragma once

#include "sim/hosts/node.h"

/* Beside the PacketFlags. */
enum {
  TRANSFER_COPIED = 1 << 9, /* a CPU copies its bytes within a host, so only the header travels */
  TRANSFER_STRIPED = 1 << 10,
  TRANSFER_FREE = 1 << 11, /* it takes no time and is not counted */
  TRANSFER_HAS_DETAILS = 1 << 12,
  TRANSFER_HAS_PAYLOAD = 1 << 13, /* in the record itself, after the header */
  TRANSFER_WITHIN_HOST = 1 << 14,
  TRANSFER_TRACKED = 1 << 15, /* its Connection counts it */
};

/* The start of an active message, an RDMA request or a reply. */
typedef struct {
  Message message; /* its timer is ours, except while the model has it */
  Item item;
  Callback sent;
  guint16 flags;
  guint8 grains;               /* of its block in the pool */
  guint8 channel, header_size; /* these three of an active message */
  gint16 packet_kind;
} Transfer;

/* What a short message that nobody observes does without. It lies just before the Transfer. */
typedef struct {
  _Alignas(max_align_t) const char *label;
  const void *payload; /* the sender's until it has left, and then the snapshot */
  gsize payload_size;
  void *snapshot;
  gboolean is_abridged;
  WorkStream stream;
  Time handed_at;
  Time fetch;                  /* nic.dma, if it waited for that */
  Time latency, transfer_time; /* what it would take on an idle network */
} TransferDetails;

static inline Transfer *
transfer_of_item(Item *item)
{
  return TIMER_OWNER(item, Transfer, item);
}

static inline TransferDetails *
transfer_details(const Transfer *transfer)
{
  return (TransferDetails *) transfer - 1;
}

static inline Machine *
transfer_machine(const Transfer *transfer)
{
  return ((const MachineSender *) transfer->message.sender)->machine;
}

static inline Node *
transfer_source(const Transfer *transfer)
{
  return &transfer_machine(transfer)->nodes[transfer->message.source_rank];
}

static inline Node *
transfer_target(const Transfer *transfer)
{
  return &transfer_machine(transfer)->nodes[transfer->message.target_rank];
}

/* What travels beyond the header. */
static inline gsize
transfer_length(const Transfer *transfer)
{
  return transfer->message.bytes - transfer_machine(transfer)->costs.header;
}

static inline gboolean
transfer_is_observed(const Transfer *transfer)
{
  return transfer->message.sender->takes_alone != NULL;
}

/* Whether a CPU has to copy its bytes, unless they have been copied into it. */
static inline gboolean
transfer_needs_cpu(const Transfer *transfer)
{
  return (transfer->flags & TRANSFER_WITHIN_HOST) &&
         transfer_machine(transfer)->config.settings->node_transfer == NODE_TRANSFER_CPU;
}

/* `size` bytes that start with a transfer of the current operation. It has details, zeroed, if the
 * flags ask for them or packets are observed. Its kind's own fields are not set. */
static inline Transfer *
transfer_new(Node *source, int target, guint flags, gsize size, gsize length)
{
  Machine *machine = source->machine;
  const gboolean is_observed = (source->endpoint.events->wanted &
                                (EVENT_BIT(EVENT_PACKET) | EVENT_BIT(EVENT_DEPARTURE))) != 0;
  const gsize before = is_observed || (flags & TRANSFER_HAS_DETAILS) || machine->streams != NULL
                           ? sizeof(TransferDetails)
                           : 0;
  Transfer *transfer = (Transfer *) ((char *) pool_alloc(before + size) + before);
  Message *message = &transfer->message;

  g_assert((guint) target < (guint) machine->config.ranks);
  if (before > 0) {
    *transfer_details(transfer) = (TransferDetails){.stream = source->endpoint.stream};
    flags |= TRANSFER_HAS_DETAILS;
  }
  message->sender = is_observed ? &machine->observed.sender : &machine->plain.sender;
  message->bytes = length + machine->costs.header;
  message->source = message->source_rank = source->endpoint.rank;
  message->target = message->target_rank = target;
  /* A model with no topology knows no hosts either. */
  if (machine->nics != NULL) {
    message->source = source->nic;
    message->target = machine->layout.nic_of_rank[target];
    flags |= source->host == machine->layout.host_of_rank[target] ? TRANSFER_WITHIN_HOST : 0;
  }
  message->is_ordered = !(flags & PACKET_UNORDERED);
  message->is_rdma = message->holds_connection = FALSE;
  transfer->item.is_packet = TRUE;
  transfer->item.op = source->endpoint.op;
  transfer->item.cause = source->endpoint.cause;
  transfer->flags = flags;
  transfer->grains = MIN(pool_grains(before + size), G_MAXUINT8);
  return transfer;
}

static inline void
transfer_free(Transfer *transfer)
{
  const gsize size = (gsize) transfer->grains * POOL_GRAIN;

  if (!(transfer->flags & TRANSFER_HAS_DETAILS)) {
    pool_free(transfer, size);
    return;
  }
  g_free(transfer_details(transfer)->snapshot);
  pool_free(transfer_details(transfer), size);
}
