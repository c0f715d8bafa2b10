/* Matching messages, and the packets that all protocols share:
 *
 *   eager         EAGER ->     and, if it is synchronous,  <- MATCHED
 *   rendezvous    READY ->     and what rendezvous/ says
 *   recall        CANCEL ->  <- CANCELLED, or TOO_LATE if the message is matched */
#include "sim/runtime/p2p.h"

#include "sim/runtime/arbiter.h"
#include "sim/runtime/rendezvous/rendezvous.h"

static const Rendezvous *
rendezvous_of(const Process *process)
{
  static const Rendezvous *const protocols[] = {
      [RENDEZVOUS_CLEAR_TO_SEND] = &rendezvous_clear_to_send,
      [RENDEZVOUS_GET] = &rendezvous_get,
      [RENDEZVOUS_OFFLOADED] = &rendezvous_offloaded,
      [RENDEZVOUS_PUSH] = &rendezvous_push,
  };
  return protocols[process->settings->p2p_rendezvous];
}

/* ---- The sender ---- */

static inline guint
offer_flags(const Process *process)
{
  return rendezvous_of(process)->is_offloaded ? PACKET_OFFLOADED : 0;
}

/* MPI lets a library buffer any standard send, or none, and a program must stand both. */
static gboolean
fits_eagerly(Process *process, const Send *send)
{
  const gboolean fits = send->length <= process->settings->p2p_eager;
  return transport_choose(process->endpoint, CHOICE_SEND_BLOCKS, fits ? 2 : 1) == 0 && fits;
}

void
p2p_send(Process *process, Send *send)
{
  Endpoint *endpoint = process->endpoint;
  const gboolean fits = fits_eagerly(process, send);
  const gboolean awaits_reply = send->synchronous || !fits;
  const Envelope *envelope = &send->envelope;
  /* Field by field: copying whole structs that were only just written stalls the processor. */
  const Offer offer = {{envelope->context, envelope->tag, envelope->source},
                       send->length,
                       awaits_reply ? send : NULL};
  Packet packet = {.peer = send->target,
                   .channel = CHANNEL_P2P,
                   .kind = P2P_READY,
                   .label = "ready to send",
                   .flags = offer_flags(process),
                   .header = &offer,
                   .header_size = sizeof offer};

  send->cancelled = FALSE;
  send->op = endpoint->op;
  if (G_LIKELY(fits))
    p2p_make_eager(send, &packet);
  else
    rendezvous_of(process)->offer(process, send, &packet);
  transport_send(endpoint, &packet,
                 awaits_reply ? (Callback){0} : (Callback){p2p_finish_send, send});
}

void
p2p_cancel_send(Process *process, Send *send)
{
  const Offer offer = {.envelope = send->envelope, .send = send};
  Packet packet = p2p_packet(P2P_CANCEL, "cancel", send->target, &offer, sizeof offer);
  const OpId caller = process->endpoint->op;

  packet.flags = offer_flags(process);
  process->endpoint->op = send->op;
  transport_send(process->endpoint, &packet, (Callback){0});
  process->endpoint->op = caller;
}

static void
on_verdict(Process *process, const Packet *packet)
{
  Send *send = ((const Reply *) packet->header)->send;

  send->cancelled = packet->kind == P2P_CANCELLED;
  if (send->cancelled && rendezvous_of(process)->withdraw != NULL)
    rendezvous_of(process)->withdraw(process, send);
  process->endpoint->op = send->op;
  send->done(send);
}

/* ---- The receiver ---- */

/* `data` is the eager payload, wherever it lies. */
static inline void
deliver(Process *process, Receive *receive, const Offered *arrival, const void *data,
        gboolean by_nic)
{
  Endpoint *endpoint = process->endpoint;
  const ArrivalInfo *info = &arrival->info;
  const Reply header = {arrival->send, receive, MIN(receive->length, info->length)};

  endpoint->op = receive->op;
  ENDPOINT_EMIT(endpoint, receive->is_step ? EVENT_STEP_MATCH : EVENT_MATCH,
                event.match = (MatchEvent){info->sender, info->send_op, FALSE});
  receive->link.envelope = info->envelope;
  receive->length = info->length;
  if (G_UNLIKELY(arrival->announced)) {
    rendezvous_of(process)->accept(process, arrival, data, header);
    return;
  }
  if (G_UNLIKELY(arrival->send != NULL))
    p2p_reply(process, P2P_MATCHED, "matched", info->sender, header);
  transport_charge(endpoint, WORK_BOUNCE, header.length);
  p2p_fill(receive, data, header.length, arrival->abridged);
  /* A NIC that matches does no more than that: what follows needs the rank's own progress. */
  if (G_UNLIKELY(by_nic))
    transport_timer(endpoint, 0, (Callback){p2p_finish_receive, receive});
  else
    receive->done(receive);
}

static void
keep_unexpected(Process *process, const Offered *offered, const Packet *packet)
{
  const gsize stored = packet->payload != NULL ? packet_payload_size(packet) : 0;
  Arrival *arrival = g_malloc(sizeof *arrival + stored);

  arrival->offered = *offered;
  arrival->has_data = stored > 0;
  if (arrival->has_data)
    memcpy(arrival->data, packet->payload, stored);
  transport_charge(process->endpoint, WORK_BOUNCE, packet->length);
  arrival->stored_at = transport_now(process->endpoint);
  matcher_keep(&process->matcher, arrival);
  process->counters.unexpected_messages++;
  process->counters.unexpected_now++;
}

static void
on_offer(Process *process, const Packet *packet)
{
  const Offer *offer = packet->header;
  Receive *receive = matcher_take_receive(&process->matcher, &offer->envelope);
  const Offered arrival = {
      .info = {offer->envelope, offer->length, packet->peer, process->endpoint->op},
      .send = offer->send,
      .announced = packet->kind == P2P_READY,
      .abridged = packet->abridged,
  };

  if (receive != NULL)
    deliver(process, receive, &arrival, packet->payload, packet->flags & PACKET_OFFLOADED);
  else
    keep_unexpected(process, &arrival, packet);
}

static void
on_cancel(Process *process, const Packet *packet)
{
  const Offer *offer = packet->header;
  Arrival *arrival = matcher_find_send(&process->matcher, &offer->envelope, process->endpoint->op);

  p2p_reply(process, arrival != NULL ? P2P_CANCELLED : P2P_TOO_LATE,
            arrival != NULL ? "cancelled" : "too late", packet->peer, (Reply){.send = offer->send});
  if (arrival == NULL)
    return;
  p2p_claim(process, arrival);
  if (arrival->offered.send != NULL)
    p2p_reply(process, P2P_CANCELLED, "cancelled", packet->peer,
              (Reply){.send = arrival->offered.send});
  g_free(arrival);
}

void
p2p_receive(Process *process, Receive *receive)
{
  if (G_UNLIKELY(arbiter != NULL) && arbiter->takes_receive(process, receive)) {
    receive->link.next = NULL;
    return;
  }
  Arrival *arrival = matcher_find(&process->matcher, &receive->link.envelope);

  if (arrival != NULL) {
    p2p_claim(process, arrival);
    p2p_receive_claimed(process, arrival, receive);
    return;
  }
  receive->op = process->endpoint->op;
  matcher_post(&process->matcher, receive);
}

gboolean
p2p_cancel_receive(Process *process, Receive *receive)
{
  return (arbiter != NULL && arbiter->withdraws_receive(process, receive)) ||
         matcher_withdraw(&process->matcher, receive);
}

Arrival *
p2p_probe(Process *process, Envelope pattern)
{
  return matcher_find(&process->matcher, &pattern);
}

const ArrivalInfo *
p2p_arrival_info(const Arrival *arrival)
{
  return &arrival->offered.info;
}

void
p2p_claim(Process *process, Arrival *arrival)
{
  matcher_remove(&process->matcher, arrival);
  process->counters.unexpected_now--;
}

typedef struct {
  Process *process;
  Arrival *arrival;
  Receive *receive;
} Claim;

static void
deliver_claimed(gpointer data)
{
  const Claim *claim = data;
  deliver(claim->process, claim->receive, &claim->arrival->offered,
          claim->arrival->has_data ? claim->arrival->data : NULL, FALSE);
}

/* An offloading NIC that is still taking the message in ends the receive when it is done. */
void
p2p_receive_claimed(Process *process, Arrival *arrival, Receive *receive)
{
  Claim claim = {process, arrival, receive};

  receive->op = process->endpoint->op;
  receive->link.next = NULL;
  if (arrival->stored_at > transport_now(process->endpoint))
    transport_run_steps(process->endpoint, (Callback){deliver_claimed, &claim});
  else
    deliver_claimed(&claim);
  g_free(arrival);
}

/* ---- Set-up ---- */

static void
on_packet(const Packet *packet, gpointer process)
{
  if (G_LIKELY(packet->kind == P2P_EAGER || packet->kind == P2P_READY))
    on_offer(process, packet);
  else if (packet->kind == P2P_CANCEL)
    on_cancel(process, packet);
  else if (packet->kind < P2P_PROTOCOL)
    on_verdict(process, packet);
  else
    rendezvous_of(process)->handle(process, packet);
}

void
p2p_init(Process *process)
{
  transport_listen(process->endpoint, CHANNEL_P2P, on_packet, process);
}
