/* The packet model: every packet, through finite buffers. This file is the NICs' part. A message
 * has one packet at a time waiting at its source, so memory does not grow with its length. */
#include "sim/base/error.h"
#include "sim/base/pool.h"
#include "sim/network_models/order.h"
#include "sim/network_models/packet/ports.h"

#include <math.h>

/* So many take about a minute on their routes. */
#define PACKETS_WORTH_A_NOTE 1e8

typedef struct Stream Stream;

/* Congestion control at one NIC: the bytes on their way to it, and the messages that wait. */
typedef struct {
  guint64 in_flight;
  Stream *first, *last;
} CongestionWindow;

typedef struct {
  Switches switches;
  CongestionWindow *windows; /* by NIC; NULL without congestion control */
  gboolean counts_hops;      /* for virtual channels, where the router has none */
  double packets;            /* of all messages so far */
} Fabric;

/* A message under way. */
struct Stream {
  Timer timer;
  Fabric *fabric;
  Message *message;
  Stream *next;             /* in a CongestionWindow */
  guint64 offered, missing; /* bytes; those that have not reached their last link */
  guint64 window;
  Time extra_latency, arrival;
  double fatpipe_pace;
  gboolean has_joined;
};

typedef struct {
  LinkPacket packet;
  Stream *stream;
  RouteCursor cursor;
  guint32 hops; /* links crossed, not counting the NICs' caps */
} Part;

static inline Network *
network_of(const Stream *stream)
{
  return stream->fabric->switches.network;
}

/* ---- The source ---- */

static void on_head(Timer *timer);

static void
send_next_part(Stream *stream)
{
  Network *network = network_of(stream);
  const Settings *settings = network->config.settings;
  const Message *message = stream->message;
  const guint64 begin = stream->offered;
  Part *part = pool_alloc(sizeof *part);

  stream->offered = MIN(MAX(begin, settings->nic_header) + settings->link_chunk, message->bytes);
  *part = (Part){.packet = {.timer = {on_head},
                            .begin = begin,
                            .end = stream->offered,
                            .tail = network->config.engine->now,
                            .input = NO_LINK},
                 .stream = stream,
                 .cursor = links_start(network, message)};
  if (network->injection_pace > 0)
    switches_send(&stream->fabric->switches, &part->packet,
                  links_injection(network, message->source));
  else
    on_head(&part->packet.timer);
}

static void
on_offer(Timer *timer)
{
  Stream *stream = TIMER_OWNER(timer, Stream, timer);
  CongestionWindow *windows = stream->fabric->windows;
  CongestionWindow *window = windows != NULL ? &windows[stream->message->target] : NULL;

  if (window == NULL || (window->first == NULL && window->in_flight < stream->window)) {
    send_next_part(stream);
    return;
  }
  stream->next = NULL;
  *(window->first == NULL ? &window->first : &window->last->next) = stream;
  window->last = stream;
}

/* The part's last byte leaves its host at `left`. */
static void
leave_host(Part *part, Time left)
{
  Stream *stream = part->stream;
  Message *message = stream->message;
  const LinkPacket *packet = &part->packet;
  Engine *engine = network_of(stream)->config.engine;

  /* A link with no queue still limits each connection. */
  if (stream->fatpipe_pace > 0)
    left = MAX(left, time_add(engine->now,
                              time_of_part(packet->begin, packet->end, stream->fatpipe_pace)));
  if (stream->fabric->windows != NULL)
    stream->fabric->windows[message->target].in_flight += packet->end - packet->begin;
  if (packet->end < message->bytes)
    engine_set(engine, &stream->timer, left);
  else if (message->awaits_leaving || message->holds_connection)
    message->sender->leaves_at(message, left);
}

/* ---- The target ---- */

/* Each packet that comes in lets up to two more start, from the senders in turn. */
static void
open_window(CongestionWindow *window, guint64 bytes, guint64 packet_size)
{
  window->in_flight -= bytes;
  for (guint64 started = 0; started < 2 * packet_size && window->first != NULL &&
                            window->in_flight + started < window->first->window;
       started += packet_size) {
    Stream *stream = window->first;
    window->first = stream->next;
    send_next_part(stream);
  }
}

static void
finish_part(Part *part)
{
  Stream *stream = part->stream;
  Message *message = stream->message;

  stream->arrival = MAX(stream->arrival, time_add(part->packet.tail, stream->extra_latency));
  stream->missing -= part->packet.end - part->packet.begin;
  pool_free(part, sizeof *part);
  if (stream->missing > 0)
    return;
  if (stream->has_joined)
    order_arrives_at(message, stream->arrival);
  else
    message->sender->arrives_at(message, stream->arrival, FALSE);
  pool_free(stream, sizeof *stream);
}

static void
on_received(Timer *timer)
{
  Part *part = TIMER_OWNER(timer, Part, packet.timer);
  const guint64 bytes = part->packet.end - part->packet.begin;
  const guint64 packet_size = network_of(part->stream)->config.settings->link_chunk;
  CongestionWindow *window = &part->stream->fabric->windows[part->stream->message->target];

  finish_part(part);
  open_window(window, bytes, packet_size);
}

static void
receive(Part *part)
{
  if (part->stream->fabric->windows == NULL) {
    finish_part(part);
    return;
  }
  part->packet.timer.fire = on_received;
  engine_set(network_of(part->stream)->config.engine, &part->packet.timer, part->packet.tail);
}

/* ---- Between them ---- */

static void
on_head(Timer *timer)
{
  Part *part = TIMER_OWNER(timer, Part, packet.timer);
  LinkPacket *packet = &part->packet;
  Fabric *fabric = part->stream->fabric;
  Network *network = fabric->switches.network;
  const gboolean has_ejection = network->ejection_pace > 0;

  if (!cursor_has_arrived(&part->cursor)) {
    const guint32 link = router_next(network->router, &part->cursor, packet->end - packet->begin);
    packet->channel = fabric->counts_hops ? MIN(part->hops, LAST_CHANNEL) : part->cursor.channel;
    packet->needs_room = has_ejection || !cursor_has_arrived(&part->cursor);
    switches_send(&fabric->switches, packet, link);
    return;
  }
  if (part->hops == 0)
    leave_host(part, packet->tail);
  packet->needs_room = FALSE;
  if (has_ejection)
    switches_send(&fabric->switches, packet,
                  links_ejection(network, part->stream->message->target));
  else
    receive(part);
}

static void
on_crossing(LinkPacket *packet, guint32 index, const Link *link, Time head, Time left)
{
  Part *part = (Part *) packet;
  Network *network = network_of(part->stream);
  const Message *message = part->stream->message;
  gboolean is_last = index == links_ejection(network, message->target);

  if (index < network->link_table.count) {
    links_count(network, message, index, link->link_class, packet->end - packet->begin);
    if (part->hops++ == 0)
      leave_host(part, left);
    is_last = cursor_has_arrived(&part->cursor) && network->ejection_pace == 0;
  }
  if (is_last)
    receive(part);
  else
    engine_set(network->config.engine, &packet->timer, head);
}

/* What keeps the target's links busy over the route's round trip, and half a buffer more. */
static guint64
window_for(const Network *network, const IdleRoute *idle)
{
  const Settings *settings = network->config.settings;
  const Layout layout = platform_layout(network->config.platform);
  const guint64 buffer =
      settings->link_buffer > 0 ? settings->link_buffer : BUFFERED_PACKETS * settings->link_chunk;

  if (idle->route.length == 0)
    return BYTES_LIMIT;
  const double rate = links_get(network, idle->route.links[idle->route.length - 1])->bandwidth *
                      MAX(2 * layout.dimensions, 1);
  return (guint64) fmin(2 * time_to_seconds(idle->latency) * rate, BYTES_LIMIT) +
         MAX(buffer / 2, 2 * settings->link_chunk);
}

/* What a program will send is not known at its start, and a warning would come only at its end. */
static void
count_packets(Fabric *fabric, double packets)
{
  if (fabric->packets < PACKETS_WORTH_A_NOTE && fabric->packets + packets >= PACKETS_WORTH_A_NOTE)
    g_printerr("simulate: note: this run has come to %.0f million packets, and each 10,000 million "
               "take about an hour under --network packet; under --network fifo a long message "
               "costs as little as a short one\n",
               (fabric->packets + packets) / 1e6);
  fabric->packets += packets;
}

static void
carry(Message *message)
{
  Network *network = message_network(message);
  const Settings *settings = network->config.settings;
  Fabric *fabric = network->state;
  Stream *stream = pool_alloc(sizeof *stream);

  *stream = (Stream){
      .timer = {on_offer}, .fabric = fabric, .message = message, .missing = message->bytes};
  if (links_need_survey(network, message) || fabric->windows != NULL) {
    const IdleRoute idle = links_survey(message);
    stream->extra_latency = idle.route.extra_latency;
    stream->fatpipe_pace = idle.fatpipe_pace;
    stream->window = fabric->windows != NULL ? window_for(network, &idle) : 0;
  }
  if (message->bytes - settings->nic_header > settings->link_chunk || stream->fatpipe_pace > 0)
    message->holds_connection = message->is_ordered;
  stream->has_joined = router_is_multipath(network->router) || stream->fatpipe_pace > 0;
  if (stream->has_joined)
    order_join(message);
  count_packets(fabric, (double) message->bytes / (double) settings->link_chunk);
  on_offer(&stream->timer);
}

static Time
backlog(gpointer model, guint32 link)
{
  return switches_backlog(&((Fabric *) ((Network *) model)->state)->switches, link);
}

static gboolean
init(Network *network, GError **error)
{
  const Settings *settings = network->config.settings;
  Fabric *fabric = g_new0(Fabric, 1);

  network->state = fabric;
  if (settings->link_buffer > 0 && settings->link_buffer < settings->link_chunk)
    return error_input(error, "link.buffer must hold a packet, which is link.chunk");
  if (!links_init(network, backlog, error))
    return FALSE;
  fabric->switches = (Switches){.network = network, .crossing = on_crossing};
  fabric->counts_hops = !router_has_channels(network->router);
  switches_init(&fabric->switches);
  if (settings->link_congestion_control == LINK_CONGESTION_CONTROL_ENDPOINT)
    fabric->windows = g_new0(CongestionWindow, network->nics);
  return TRUE;
}

static void
clear(Network *network)
{
  Fabric *fabric = network->state;

  switches_clear(&fabric->switches);
  g_free(fabric->windows);
}

const NetworkModel packet_network = {
    .name = "packet",
    .needs_platform = TRUE,
    .init = init,
    .clear = clear,
    .carry = carry,
};
