#include "sim/rma_protocols/bundle.h"

#include <string.h>

/* Every other packet of the channel is of kind 0. */
#define KIND_BUNDLE 1
/* What an operation takes on the wire to name its kind, its place and its datatype. */
#define DESCRIPTOR_BYTES 48

/* Its payload follows it, if it has one. */
typedef struct {
  guint64 header[PACKET_HEADER_LIMIT / sizeof(guint64)];
  gsize header_size, length;
  OpId op;
  gboolean has_payload;
} Entry;

static gsize
padded(gsize size)
{
  return (size + G_MEM_ALIGN - 1) / G_MEM_ALIGN * G_MEM_ALIGN;
}

gboolean
bundle_has_room(const Settings *settings, guint operations, gsize length)
{
  return DESCRIPTOR_BYTES + length <= settings->rma_bundle / (operations + 1);
}

void
bundle_send(Bundle *bundle)
{
  g_autoptr(GByteArray) entries = g_steal_pointer(&bundle->entries);
  if (entries == NULL)
    return;
  const Packet packet = {.peer = bundle->peer,
                         .channel = CHANNEL_RMA,
                         .kind = KIND_BUNDLE,
                         .label = "bundle",
                         .flags = PACKET_BUFFERED,
                         .header = &entries->len,
                         .header_size = sizeof entries->len,
                         .payload = entries->data,
                         .length = bundle->length,
                         .abridged = entries->len};

  bundle->length = 0;
  transport_send(bundle->endpoint, &packet, (Callback){0});
}

gboolean
bundle_take(Bundle *bundle, const Packet *packet, gboolean is_operation, Callback sent)
{
  const gsize limit = bundle->endpoint->settings->rma_bundle;
  const gsize length = DESCRIPTOR_BYTES + packet->length;
  Entry entry = {.header_size = packet->header_size,
                 .length = packet->length,
                 .op = bundle->endpoint->op,
                 .has_payload = packet->payload != NULL};

  if (packet->peer != bundle->peer)
    return FALSE;
  if (bundle->length + length > limit)
    bundle_send(bundle);
  if (length > limit || (!is_operation && bundle->entries == NULL))
    return FALSE;
  if (bundle->entries == NULL)
    bundle->entries = g_byte_array_new();
  memcpy(entry.header, packet->header, packet->header_size);
  g_byte_array_append(bundle->entries, (const guint8 *) &entry, sizeof entry);
  if (entry.has_payload)
    g_byte_array_append(bundle->entries, packet->payload, (guint) packet->length);
  /* The next payload stays aligned for any element. */
  g_byte_array_set_size(bundle->entries, padded(bundle->entries->len));
  bundle->length += length;
  callback_run(sent);
  return TRUE;
}

gboolean
bundle_deliver(Endpoint *endpoint, const Packet *packet)
{
  if (packet->kind != KIND_BUNDLE)
    return FALSE;
  const guint8 *entries = packet->payload;

  for (gsize at = 0; at < packet->abridged;) {
    Entry entry;
    memcpy(&entry, entries + at, sizeof entry);
    at += sizeof entry;
    const Packet part = {.peer = packet->peer,
                         .channel = CHANNEL_RMA,
                         .header = entry.header,
                         .header_size = entry.header_size,
                         .payload = entry.has_payload ? entries + at : NULL,
                         .length = entry.length};
    at = padded(at + (entry.has_payload ? entry.length : 0));
    endpoint->op = entry.op;
    endpoint->listeners[CHANNEL_RMA].handle(&part, endpoint->listeners[CHANNEL_RMA].data);
  }
  return TRUE;
}
