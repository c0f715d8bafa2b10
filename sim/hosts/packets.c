#include "sim/hosts/packets.h"

#include "sim/hosts/outbox.h"
#include "sim/hosts/progress.h"

typedef struct {
  Transfer transfer;
  guint8 channel, is_abridged;
  guint16 header_size;
  int kind;
  guint64 header[]; /* and after it a buffered payload */
} ActiveMessage;

static void
run_handler(Node *node, Item *item)
{
  ActiveMessage *message = (ActiveMessage *) item;
  const Transfer *transfer = &message->transfer;
  const Packet packet = {.peer = transfer->source->endpoint.rank,
                         .channel = message->channel,
                         .kind = message->kind,
                         .label = transfer->label,
                         .flags = transfer->flags,
                         .header = message->header,
                         .header_size = message->header_size,
                         .payload = transfer->payload,
                         .length = item->length,
                         .abridged = message->is_abridged ? transfer->payload_size : 0};

  node->endpoint.listeners[packet.channel].handle(&packet,
                                                  node->endpoint.listeners[packet.channel].data);
  transfer_free(&message->transfer);
}

static void
on_arrived(Transfer *transfer)
{
  transfer->item.run = run_handler;
  if (G_UNLIKELY(transfer->flags & PACKET_FREE))
    progress_post_free(transfer->target, &transfer->item);
  else
    progress_post(transfer->target, &transfer->item);
}

void
packets_send(Endpoint *endpoint, const Packet *packet, Callback sent)
{
  const gboolean copies = (packet->flags & PACKET_BUFFERED) && packet->payload != NULL;
  const gsize size = packet_payload_size(packet);
  /* The payload is aligned for any type, so that a handler can reduce straight from it. */
  const gsize alignment = G_ALIGNOF(max_align_t);
  const gsize payload_at =
      (sizeof(ActiveMessage) + packet->header_size + alignment - 1) / alignment * alignment;
  const gsize spare = payload_at - sizeof(ActiveMessage) + (copies ? size : 0);
  Transfer *transfer =
      transfer_new(node_of(endpoint), packet->peer, sizeof(ActiveMessage), spare, packet->length);
  ActiveMessage *message = (ActiveMessage *) transfer;

  g_assert(packet->header_size <= PACKET_HEADER_LIMIT);
  message->channel = packet->channel;
  message->kind = packet->kind;
  message->is_abridged = packet->abridged != 0;
  message->header_size = packet->header_size;
  if (packet->header_size > 0)
    memcpy(message->header, packet->header, packet->header_size);

  transfer->item.is_packet = TRUE;
  transfer->arrived = on_arrived;
  transfer->label = packet->label;
  transfer->flags = packet->flags;
  /* In LogGOPS the sender of a long message learns of the match for free. */
  if ((packet->flags & PACKET_MATCHED) && node_of(endpoint)->machine->costs.paced)
    transfer->flags |= PACKET_FREE;
  transfer->sent = sent;
  transfer->payload_size = size;
  transfer->payload =
      copies ? memcpy((char *) message + payload_at, packet->payload, size) : packet->payload;
  outbox_send(transfer);
}
