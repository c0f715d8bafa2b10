#include "sim/network_models/packet/ports.h"

#include "sim/base/pool.h"

/* Each virtual channel has a room for one packet, which is what rules out deadlock. A packet that
 * finds its channel's room taken needs space in the room that they all share. */
#define SHARED_ROOM LAST_CHANNEL
#define NEVER G_MAXINT64

/* The packets of one input and virtual channel that wait for one link. */
typedef struct Lane Lane;
struct Lane {
  Lane *next;
  LinkPacket *first, *last;
  gint64 key;
};

typedef struct Credit Credit;
struct Credit {
  Credit *next;
  Time time; /* when it is back */
  guint64 bytes : 56;
  guint64 room : 8;
};

struct Port {
  Timer timer;
  Switches *switches;
  Time wakes_at;      /* the earliest timer that is set */
  Lane *first, *last; /* in the order of their turns */
  Credit *credits, *last_credit;
  guint64 waiting;      /* bytes in the lanes */
  guint64 shared;       /* bytes taken in the shared room */
  guint64 rooms_taken;  /* a bit for each channel's own */
  guint64 shared_limit; /* the shared room's size */
  const Link *link;
};

static inline guint32
index_of(const Port *port)
{
  return port - port->switches->ports;
}

/* The header rides on a message's first packet, and takes no room. */
static inline guint64
room_needed(const Switches *switches, const LinkPacket *packet)
{
  return MIN(packet->end - packet->begin, switches->network->config.settings->link_chunk);
}

static inline void
wake_at(Port *port, Time time)
{
  if (time >= port->wakes_at)
    return;
  port->wakes_at = time;
  engine_set(port->switches->network->config.engine, &port->timer, time);
}

/* ---- Credits, which a port collects when it needs them, so that most take no event ---- */

static inline void
collect_credits(Port *port, Time now)
{
  while (port->credits != NULL && port->credits->time <= now) {
    Credit *credit = port->credits;
    if (credit->room == SHARED_ROOM)
      port->shared -= credit->bytes;
    else
      port->rooms_taken &= ~(G_GUINT64_CONSTANT(1) << credit->room);
    port->credits = credit->next;
    pool_free(credit, sizeof *credit);
  }
}

static inline void
return_credit(Switches *switches, const LinkPacket *packet, Time left)
{
  Port *port = &switches->ports[packet->input];
  Credit *credit = pool_alloc(sizeof *credit);
  Credit **place = &port->credits;

  *credit = (Credit){NULL, time_add(left, port->link->latency), room_needed(switches, packet),
                     packet->room};
  if (*place != NULL && port->last_credit->time <= credit->time)
    place = &port->last_credit->next;
  while (*place != NULL && (*place)->time <= credit->time)
    place = &(*place)->next;
  credit->next = *place;
  *place = credit;
  if (credit->next == NULL)
    port->last_credit = credit;
  if (port->first != NULL)
    wake_at(port, MAX(credit->time, switches->network->links[packet->input].free_at));
}

static inline gboolean
has_own_room(const Port *port, const LinkPacket *packet)
{
  return packet->channel < LAST_CHANNEL && !(port->rooms_taken >> packet->channel & 1);
}

/* On the last channel a packet waits for nothing, since there it could wait in a circle. */
static inline gboolean
may_go(const Port *port, const LinkPacket *packet)
{
  return !packet->needs_room || has_own_room(port, packet) ||
         port->shared + room_needed(port->switches, packet) <= port->shared_limit ||
         packet->channel == LAST_CHANNEL;
}

/* ---- Sending ---- */

static inline void
transmit(Port *port, LinkPacket *packet, Time now)
{
  Switches *switches = port->switches;
  const guint32 index = index_of(port);
  const Link *link = port->link;
  const Time sent =
      time_add(now, time_of_part(packet->begin, packet->end, link->picoseconds_per_byte));
  const Time left = MAX(sent, packet->tail);

  if (!link->is_fatpipe)
    switches->network->links[index].free_at = sent;
  if (packet->input != NO_LINK)
    return_credit(switches, packet, left);
  packet->input = packet->needs_room ? index : NO_LINK;
  packet->room = has_own_room(port, packet) ? packet->channel : SHARED_ROOM;
  if (packet->needs_room && packet->room == SHARED_ROOM)
    port->shared += room_needed(switches, packet);
  else if (packet->needs_room)
    port->rooms_taken |= G_GUINT64_CONSTANT(1) << packet->room;
  packet->tail = time_add(left, link->latency);
  switches->crossing(packet, index, link, time_add(now, link->latency), left);
}

static inline void
append_lane(Port *port, Lane *lane)
{
  lane->next = NULL;
  *(port->first == NULL ? &port->first : &port->last->next) = lane;
  port->last = lane;
}

/* Round robin: the first lane whose packet has room sends it, and goes to the back. */
static inline LinkPacket *
arbitrate(Port *port)
{
  Lane *before = NULL, *lane = port->first;

  for (; lane != NULL && !may_go(port, lane->first); lane = lane->next)
    before = lane;
  if (lane == NULL)
    return NULL;
  *(before == NULL ? &port->first : &before->next) = lane->next;
  if (port->last == lane)
    port->last = before;

  LinkPacket *packet = lane->first;
  lane->first = packet->next;
  port->waiting -= packet->end - packet->begin;
  if (lane->first != NULL) {
    append_lane(port, lane);
  } else {
    id_map_take(&port->switches->lanes, lane->key);
    pool_free(lane, sizeof *lane);
  }
  return packet;
}

static void
serve(Port *port, Time now)
{
  const LinkState *state = &port->switches->network->links[index_of(port)];

  if (state->free_at <= now) {
    collect_credits(port, now);
    LinkPacket *packet = arbitrate(port);
    if (packet == NULL) {
      if (port->credits != NULL)
        wake_at(port, port->credits->time);
      return;
    }
    transmit(port, packet, now);
  }
  if (port->first != NULL)
    wake_at(port, state->free_at);
}

static void
on_wake(Timer *timer)
{
  Port *port = TIMER_OWNER(timer, Port, timer);
  const Time now = port->switches->network->config.engine->now;

  if (port->wakes_at <= now)
    port->wakes_at = NEVER;
  if (port->first != NULL)
    serve(port, now);
}

static inline void
enqueue(Port *port, LinkPacket *packet)
{
  /* Links are numbered in 26 bits, and channels in 6. */
  const gint64 key =
      (gint64) index_of(port) << 32 | (guint32) (packet->input << 6) | packet->channel;
  Lane *lane = port->first != NULL ? id_map_find(&port->switches->lanes, key) : NULL;

  packet->next = NULL;
  port->waiting += packet->end - packet->begin;
  if (lane != NULL) {
    lane->last = lane->last->next = packet;
    return;
  }
  lane = pool_alloc(sizeof *lane);
  *lane = (Lane){.first = packet, .last = packet, .key = key};
  id_map_set(&port->switches->lanes, key, lane);
  append_lane(port, lane);
}

void
switches_send(Switches *switches, LinkPacket *packet, guint32 link)
{
  Port *port = &switches->ports[link];
  const Time now = switches->network->config.engine->now;

  packet->needs_room &= !port->link->is_fatpipe;
  if (port->first == NULL && switches->network->links[link].free_at <= now) {
    collect_credits(port, now);
    if (may_go(port, packet)) {
      transmit(port, packet, now);
      return;
    }
  }
  enqueue(port, packet);
  serve(port, now);
}

/* A packet on the wire, or one whose credit is on it, is no queue. */
Time
switches_backlog(Switches *switches, guint32 link)
{
  Port *port = &switches->ports[link];
  const Time now = switches->network->config.engine->now;
  const double pace = port->link->picoseconds_per_byte;

  collect_credits(port, now);
  const Time buffered = time_of_part(0, port->shared, pace) - 2 * port->link->latency;
  const Time sending = switches->network->links[link].free_at - now;
  return time_add(time_of_part(0, port->waiting, pace), MAX(MAX(buffered, sending), 0));
}

/* ---- Setting up ---- */

static guint64
shared_room_of(const Link *link, const Settings *settings)
{
  const double round_trip = 2 * time_to_seconds(link->latency) * link->bandwidth;

  if (settings->link_buffer > 0)
    return settings->link_buffer - settings->link_chunk;
  return (BUFFERED_PACKETS - 1) * settings->link_chunk + (guint64) MIN(round_trip, BYTES_LIMIT);
}

void
switches_init(Switches *switches)
{
  const Network *network = switches->network;
  const guint32 count = links_total(network), first_cap = network->link_table.count;

  switches->caps[0].picoseconds_per_byte = network->injection_pace;
  switches->caps[1].picoseconds_per_byte = network->ejection_pace;
  switches->ports = g_new(Port, count);
  for (guint32 i = 0; i < count; i++) {
    const Link *link = i < first_cap ? links_get(network, i) : &switches->caps[(i - first_cap) % 2];
    switches->ports[i] = (Port){.timer = {on_wake},
                                .switches = switches,
                                .wakes_at = NEVER,
                                .shared_limit = shared_room_of(link, network->config.settings),
                                .link = link};
  }
}

static void
free_lane(gpointer lane)
{
  pool_free(lane, sizeof(Lane));
}

void
switches_clear(Switches *switches)
{
  for (guint32 i = 0; switches->ports != NULL && i < links_total(switches->network); i++)
    collect_credits(&switches->ports[i], NEVER);
  id_map_clear(&switches->lanes, free_lane);
  g_clear_pointer(&switches->ports, g_free);
}
