#include "sim/hosts/packets.h"

#include "sim/hosts/deferred.h"
#include "sim/hosts/memory.h"
#include "sim/hosts/outbox.h"

/* The header follows the Transfer, and a buffered payload follows that. It is aligned for any type,
 * so that a handler can reduce straight from it. */
static gsize
payload_offset(gsize header_size)
{
  const gsize alignment = G_ALIGNOF(max_align_t);
  return (sizeof(Transfer) + header_size + alignment - 1) / alignment * alignment;
}

/* The receiver copies straight from the sender's buffer, and then says so. */
G_GNUC_NO_INLINE static void
copy_within_host(Node *node, Transfer *transfer)
{
  memory_copy_between(node, transfer->message.source_rank, transfer_length(transfer));
  if (transfer->sent.run != NULL)
    deferred_post_at(transfer_source(transfer), transfer->sent, transfer->item.op,
                     node->endpoint.cause,
                     time_add(node_now(node), node->machine->config.settings->node_latency));
}

static void
run_handler(Node *node, Item *item)
{
  Transfer *transfer = transfer_of_item(item);
  Packet packet = {.peer = transfer->message.source_rank,
                   .channel = transfer->channel,
                   .kind = transfer->packet_kind,
                   .flags = transfer->flags & PACKET_ALL_FLAGS,
                   .header = transfer + 1,
                   .header_size = transfer->header_size,
                   .length = transfer->message.bytes - node->machine->costs.header};

  if (transfer->flags & TRANSFER_HAS_DETAILS) {
    const TransferDetails *details = transfer_details(transfer);
    packet.payload = details->payload;
    packet.abridged = details->is_abridged ? details->payload_size : 0;
  }
  if (G_UNLIKELY(transfer->flags & TRANSFER_COPIED))
    copy_within_host(node, transfer);
  if (transfer->flags & TRANSFER_HAS_PAYLOAD)
    packet.payload = (const char *) transfer + payload_offset(transfer->header_size);
  node->endpoint.listeners[packet.channel].handle(&packet,
                                                  node->endpoint.listeners[packet.channel].data);
  transfer_free(transfer);
}

void
packets_send(Endpoint *endpoint, const Packet *packet, Callback sent)
{
  Node *node = node_of(endpoint);
  const gsize payload_at = payload_offset(packet->header_size);
  const gsize size = packet_payload_size(packet);
  guint flags = packet->flags;

  g_assert(packet->header_size <= PACKET_HEADER_LIMIT);
  if (packet->payload != NULL)
    flags |= flags & PACKET_BUFFERED ? TRANSFER_HAS_PAYLOAD : TRANSFER_HAS_DETAILS;
  if (packet->abridged != 0)
    flags |= TRANSFER_HAS_DETAILS;
  /* In LogGOPS the sender of a long message learns of the match for free. */
  if (G_UNLIKELY(flags & PACKET_MATCHED) && node->machine->costs.paced)
    flags |= TRANSFER_FREE;
  Transfer *transfer =
      transfer_new(node, packet->peer, flags,
                   payload_at + (flags & TRANSFER_HAS_PAYLOAD ? size : 0), packet->length);

  if (!(flags & PACKET_BUFFERED) && packet->length > 0 && transfer_needs_cpu(transfer))
    transfer->flags |= TRANSFER_COPIED;
  if (G_UNLIKELY(flags & PACKET_WRITTEN) && !node->machine->costs.paced)
    transfer->item.is_packet = FALSE;
  transfer->item.run = run_handler;
  transfer->sent = sent;
  transfer->channel = packet->channel;
  transfer->packet_kind = packet->kind;
  transfer->header_size = packet->header_size;
  if (packet->header_size > 0)
    memcpy(transfer + 1, packet->header, packet->header_size);
  if (flags & TRANSFER_HAS_PAYLOAD) {
    memcpy((char *) transfer + payload_at, packet->payload, size);
    node->last_source = packet->payload;
  }
  if (transfer->flags & TRANSFER_HAS_DETAILS) {
    TransferDetails *details = transfer_details(transfer);
    details->label = packet->label;
    details->payload = packet->payload;
    details->payload_size = size;
    details->is_abridged = packet->abridged != 0;
  }
  outbox_send(node, transfer);
}
