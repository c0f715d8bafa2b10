/* The receiver asks for the data, and the sender sends it. Both must make progress.
 *
 *   READY ->   <- CLEAR   DATA -> */
#include "sim/runtime/rendezvous/rendezvous.h"

enum {
  CLEAR = P2P_PROTOCOL,
  DATA
};

static void
offer(Process *process, G_GNUC_UNUSED Send *send, G_GNUC_UNUSED Packet *packet)
{
  p2p_register_buffer(process);
}

static void
accept(Process *process, const Offered *offered, G_GNUC_UNUSED const void *data, Reply reply)
{
  p2p_register_buffer(process);
  p2p_reply(process, CLEAR, "clear to send", offered->info.sender, reply);
}

static void
on_clear(Process *process, const Reply *header)
{
  Send *send = header->send;
  Packet data = p2p_packet(DATA, "rendezvous", send->target, header, sizeof *header);

  data.payload = send->data;
  data.length = header->length;
  data.abridged = send->abridged;
  process->endpoint->op = send->op;
  transport_send(process->endpoint, &data, (Callback){p2p_finish_send, send});
}

static void
handle(Process *process, const Packet *packet)
{
  const Reply *header = packet->header;

  if (packet->kind == CLEAR) {
    on_clear(process, header);
    return;
  }
  process->endpoint->op = header->receive->op;
  p2p_fill(header->receive, packet->payload, packet->length, packet->abridged);
  header->receive->done(header->receive);
}

const Rendezvous rendezvous_clear_to_send = {.offer = offer, .accept = accept, .handle = handle};
