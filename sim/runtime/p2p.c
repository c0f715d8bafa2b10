/* The wire protocols of a message:
 *
 *   eager         EAGER ->                     and, if it is synchronous,  <- MATCHED
 *   rendezvous    READY ->   <- CLEAR   DATA ->
 *   recall        CANCEL ->  <- CANCELLED, or TOO_LATE if the message is matched
 *
 * Headers carry the peer's pointers only to hand them back, as real libraries do. */
#include "sim/runtime/p2p.h"

#include "sim/runtime/matcher.h"

typedef enum {
  P2P_EAGER,
  P2P_MATCHED,
  P2P_READY,
  P2P_CLEAR,
  P2P_DATA,
  P2P_CANCEL,
  P2P_CANCELLED,
  P2P_TOO_LATE,
} P2pKind;

/* Of EAGER, READY and CANCEL. */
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

static const char *const labels[] = {
    [P2P_EAGER] = "eager",         [P2P_MATCHED] = "matched",   [P2P_READY] = "ready to send",
    [P2P_CLEAR] = "clear to send", [P2P_DATA] = "rendezvous",   [P2P_CANCEL] = "cancel",
    [P2P_CANCELLED] = "cancelled", [P2P_TOO_LATE] = "too late",
};

static Packet
packet_of(P2pKind kind, int peer, const void *header, gsize header_size)
{
  return (Packet){.peer = peer,
                  .channel = CHANNEL_P2P,
                  .kind = kind,
                  .label = labels[kind],
                  .header = header,
                  .header_size = header_size};
}

static void
reply(Process *process, P2pKind kind, int peer, Reply header)
{
  Packet packet = packet_of(kind, peer, &header, sizeof header);
  packet.flags = PACKET_UNORDERED;
  if (kind == P2P_MATCHED)
    packet.flags |= PACKET_MATCHED;
  transport_send(process->endpoint, &packet, (Callback){0});
}

/* ---- The sender ---- */

static void
finish_send(gpointer data)
{
  Send *send = data;
  send->done(send);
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
  const Offer offer = {send->envelope, send->length, awaits_reply ? send : NULL};
  Packet packet = packet_of(P2P_READY, send->target, &offer, sizeof offer);

  send->cancelled = FALSE;
  send->op = endpoint->op;
  if (fits || process->settings->p2p_rendezvous == RENDEZVOUS_PUSH) {
    packet = packet_of(P2P_EAGER, send->target, &offer, sizeof offer);
    packet.flags = PACKET_BUFFERED;
    packet.payload = send->data;
    packet.length = send->length;
    packet.abridged = send->abridged;
  } else {
    transport_charge(endpoint, WORK_SEND, process->settings->host_rendezvous);
  }
  transport_send(endpoint, &packet, awaits_reply ? (Callback){0} : (Callback){finish_send, send});
}

void
p2p_cancel_send(Process *process, Send *send)
{
  const Offer offer = {.envelope = send->envelope, .send = send};
  const Packet packet = packet_of(P2P_CANCEL, send->target, &offer, sizeof offer);
  const OpId caller = process->endpoint->op;

  process->endpoint->op = send->op;
  transport_send(process->endpoint, &packet, (Callback){0});
  process->endpoint->op = caller;
}

static void
on_clear(Process *process, const Packet *clear)
{
  const Reply *header = clear->header;
  Send *send = header->send;
  Packet data = packet_of(P2P_DATA, send->target, header, sizeof *header);

  data.payload = send->data;
  data.length = header->length;
  data.abridged = send->abridged;
  process->endpoint->op = send->op;
  transport_send(process->endpoint, &data, (Callback){finish_send, send});
}

static void
on_verdict(Process *process, const Packet *packet)
{
  Send *send = ((const Reply *) packet->header)->send;

  send->cancelled = packet->kind == P2P_CANCELLED;
  process->endpoint->op = send->op;
  send->done(send);
}

/* ---- The receiver ---- */

static void
fill(Receive *receive, const void *data, gsize length, gsize abridged)
{
  if (abridged != 0)
    receive->data = g_memdup2(data, abridged);
  else if (receive->data != NULL && data != NULL && length > 0)
    memcpy(receive->data, data, length);
}

/* `data` is the eager payload, wherever it lies. */
static inline void
deliver(Process *process, Receive *receive, const Offered *arrival, const void *data)
{
  Endpoint *endpoint = process->endpoint;
  const ArrivalInfo *info = &arrival->info;
  const Reply header = {arrival->send, receive, MIN(receive->length, info->length)};

  endpoint->op = receive->op;
  ENDPOINT_EMIT(endpoint, receive->is_step ? EVENT_STEP_MATCH : EVENT_MATCH,
                event.match = (MatchEvent){info->sender, info->send_op, FALSE});
  receive->link.envelope = info->envelope;
  receive->length = info->length;
  if (arrival->announced) {
    transport_charge(endpoint, WORK_SEND, process->settings->host_rendezvous);
    reply(process, P2P_CLEAR, info->sender, header);
    return;
  }
  if (arrival->send != NULL)
    reply(process, P2P_MATCHED, info->sender, header);
  transport_charge(endpoint, WORK_BOUNCE, header.length);
  fill(receive, data, header.length, arrival->abridged);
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
    deliver(process, receive, &arrival, packet->payload);
  else
    keep_unexpected(process, &arrival, packet);
}

static void
on_data(Process *process, const Packet *packet)
{
  Receive *receive = ((const Reply *) packet->header)->receive;

  process->endpoint->op = receive->op;
  fill(receive, packet->payload, packet->length, packet->abridged);
  receive->done(receive);
}

static void
on_cancel(Process *process, const Packet *packet)
{
  const Offer *offer = packet->header;
  Arrival *arrival = matcher_find_send(&process->matcher, &offer->envelope, process->endpoint->op);

  reply(process, arrival != NULL ? P2P_CANCELLED : P2P_TOO_LATE, packet->peer,
        (Reply){.send = offer->send});
  if (arrival == NULL)
    return;
  p2p_claim(process, arrival);
  if (arrival->offered.send != NULL)
    reply(process, P2P_CANCELLED, packet->peer, (Reply){.send = arrival->offered.send});
  g_free(arrival);
}

void
p2p_receive(Process *process, Receive *receive)
{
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
  return matcher_withdraw(&process->matcher, receive);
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
          claim->arrival->has_data ? claim->arrival->data : NULL);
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
  static void (*const handlers[])(Process *, const Packet *) = {
      [P2P_EAGER] = on_offer,       [P2P_MATCHED] = on_verdict,  [P2P_READY] = on_offer,
      [P2P_CLEAR] = on_clear,       [P2P_DATA] = on_data,        [P2P_CANCEL] = on_cancel,
      [P2P_CANCELLED] = on_verdict, [P2P_TOO_LATE] = on_verdict,
  };
  handlers[packet->kind](process, packet);
}

void
p2p_init(Process *process)
{
  transport_listen(process->endpoint, CHANNEL_P2P, on_packet, process);
}
