/* The packets of a matched message, and the protocols for one that is too long to send eagerly.
 * Headers carry the peer's pointers only to hand them back, as real libraries do. */
#pragma once

#include "sim/runtime/matcher.h"
#include "sim/runtime/process.h"

typedef enum {
  P2P_EAGER,
  P2P_READY,
  P2P_CANCEL,
  P2P_MATCHED,
  P2P_CANCELLED,
  P2P_TOO_LATE,
  P2P_PROTOCOL, /* this and higher kinds are the rendezvous protocol's own */
} P2pKind;

/* The header of EAGER, READY and CANCEL. */
typedef struct {
  Envelope envelope;
  gsize length;
  Send *send;
} Offer;

/* Of the others. */
typedef struct {
  Send *send;
  Receive *receive;
  gsize length;
} Reply;

typedef struct {
  /* The NIC then matches all messages, or eager ones could be overtaken. */
  gboolean is_offloaded;
  /* Turns the READY packet into what the protocol sends first. */
  void (*offer)(Process *process, Send *send, Packet *packet);
  /* The rest may be NULL if that is no READY. At the match; `data` is the offer's payload. */
  void (*accept)(Process *process, const Offered *offered, const void *data, Reply reply);
  void (*handle)(Process *process, const Packet *packet);
  /* May be NULL. Undoes `offer` for a send that was cancelled. */
  void (*withdraw)(Process *process, Send *send);
} Rendezvous;

extern const Rendezvous rendezvous_clear_to_send, rendezvous_get, rendezvous_offloaded,
    rendezvous_push;

static inline Packet
p2p_packet(int kind, const char *label, int peer, const void *header, gsize header_size)
{
  return (Packet){.peer = peer,
                  .channel = CHANNEL_P2P,
                  .kind = kind,
                  .label = label,
                  .header = header,
                  .header_size = header_size};
}

static inline void
p2p_reply(Process *process, int kind, const char *label, int peer, Reply header)
{
  Packet packet = p2p_packet(kind, label, peer, &header, sizeof header);

  packet.flags = PACKET_UNORDERED | (kind == P2P_MATCHED ? PACKET_MATCHED : 0);
  transport_send(process->endpoint, &packet, (Callback){0});
}

static inline void
p2p_make_eager(const Send *send, Packet *packet)
{
  packet->kind = P2P_EAGER;
  packet->label = "eager";
  packet->flags |= PACKET_BUFFERED;
  packet->payload = send->data;
  packet->length = send->length;
  packet->abridged = send->abridged;
}

static inline void
p2p_register_buffer(Process *process)
{
  transport_charge(process->endpoint, WORK_SEND, process->settings->host_rendezvous);
}

static inline void
p2p_fill(Receive *receive, const void *data, gsize length, gsize abridged)
{
  if (G_UNLIKELY(abridged != 0))
    receive->data = g_memdup2(data, abridged);
  else if (receive->data != NULL && data != NULL && length > 0)
    memcpy(receive->data, data, length);
}

/* Both as Callbacks. */
static inline void
p2p_finish_send(gpointer send)
{
  ((Send *) send)->done(send);
}

static inline void
p2p_finish_receive(gpointer receive)
{
  ((Receive *) receive)->done(receive);
}
