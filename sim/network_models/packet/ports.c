#include "sim/network_models/packet/ports.h"

#include "sim/base/pool.h"

/* Each virtual channel has a room for one packet, which is what rules out deadlock. A packet that
 * finds its channel's room taken needs space in the room that they all share. */
#define SHARED_ROOM LAST_CHANNEL
#define NEVER G_MAXINT64
/* A port with more lanes than this finds them by a table. */
#define LANES_SEARCHED 8

/* The packets of one input and virtual channel that wait for one link. */
typedef struct Lane Lane;
struct Lane {
  Lane *next;
  LinkPacket *first, *last;
  guint32 key;  /* the input, and in 6 bits the channel */
  guint64 room; /* that the first packet needs */
};

typedef struct Credit Credit;
struct Credit {
  Credit *next;
  Time next_due; /* when that one is back */
  guint64 bytes : 56;
  guint64 room : 8;
};

struct Port {
  Timer timer;
  Switches *switches;
  Time wakes_at;                    /* the earliest timer that is set */
  Lane *first, *last;               /* in the order of their turns */
  Credit *credits, *last_credit;    /* on their way, by time */
  Time credit_due, last_credit_due; /* their times, which saves reading them; or NEVER */
  guint64 waiting;                  /* bytes in the lanes */
  guint64 shared;                   /* bytes taken in the shared room */
  guint64 rooms_taken;              /* a bit for each channel's own */
  guint64 shared_limit;             /* the shared room's size */
  const Link *link;
  LinkState *state;
  guint32 index;
  guint32 lanes : 31;
  guint32 is_indexed : 1;
};

/* The header rides on a message's first packet, and takes no room. */
static inline guint64
room_needed(const Switches *switches, const LinkPacket *packet)
{
  return packet->needs_room ? MIN(packet->end - packet->begin, switches->packet_size) : 0;
}

static inline void
wake_at(Port *port, Time time)
{
  if (time >= port->wakes_at)
    return;
  port->wakes_at = time;
  engine_set(port->switches->engine, &port->timer, time);
}

/* ---- Credits, which a port collects when it needs them, so that most take no event ---- */

static inline void
collect_credits(Port *port, Time now)
{
  while (port->credit_due <= now) {
    Credit *credit = port->credits;
    if (credit->room == SHARED_ROOM)
      port->shared -= credit->bytes;
    else
      port->rooms_taken &= ~(G_GUINT64_CONSTANT(1) << credit->room);
    port->credits = credit->next;
    port->credit_due = credit->next_due;
    pool_free(credit, sizeof *credit);
  }
}

static inline void
return_credit(Switches *switches, const LinkPacket *packet, Time left)
{
  Port *port = &switches->ports[packet->input];
  Credit *credit = pool_alloc(sizeof *credit);
  const Time due = time_add(left, port->link->latency);
  Credit **place = &port->credits;
  Time *place_due = &port->credit_due;

  if (*place != NULL && port->last_credit_due <= due) {
    place = &port->last_credit->next;
    place_due = &port->last_credit->next_due;
    *credit = (Credit){NULL, NEVER, 0, packet->room};
  } else {
    for (; *place_due <= due; place = &(*place)->next)
      place_due = &(*place)->next_due;
    *credit = (Credit){*place, *place_due, 0, packet->room};
  }
  credit->bytes = MIN(packet->end - packet->begin, switches->packet_size);
  *place = credit;
  *place_due = due;
  if (credit->next == NULL) {
    port->last_credit = credit;
    port->last_credit_due = due;
  }
  if (port->first != NULL)
    wake_at(port, MAX(due, port->state->free_at));
}

static inline gboolean
has_own_room(const Port *port, guint32 channel)
{
  return channel < LAST_CHANNEL && !(port->rooms_taken >> channel & 1);
}

/* On the last channel a packet waits for nothing, since there it could wait in a circle. */
static inline gboolean
may_go(const Port *port, guint32 channel, guint64 room)
{
  return room == 0 || port->shared + room <= port->shared_limit || has_own_room(port, channel) ||
         channel == LAST_CHANNEL;
}

/* ---- Sending ---- */

static inline void
transmit(Port *port, LinkPacket *packet, Time now)
{
  Switches *switches = port->switches;
  const guint32 index = port->index;
  const Link *link = port->link;
  const Time sent =
      time_add(now, time_of_part(packet->begin, packet->end, link->picoseconds_per_byte));
  const Time left = MAX(sent, packet->tail);

  if (!link->is_fatpipe)
    port->state->free_at = sent;
  if (packet->input != NO_LINK)
    return_credit(switches, packet, left);
  packet->input = packet->needs_room ? index : NO_LINK;
  packet->room = has_own_room(port, packet->channel) ? packet->channel : SHARED_ROOM;
  if (packet->needs_room && packet->room == SHARED_ROOM)
    port->shared += room_needed(switches, packet);
  else if (packet->needs_room)
    port->rooms_taken |= G_GUINT64_CONSTANT(1) << packet->room;
  packet->tail = time_add(left, link->latency);
  switches->crossing(packet, index, link, time_add(now, link->latency), left);
}

/* ---- Waiting ---- */

static inline void
append_lane(Port *port, Lane *lane)
{
  lane->next = NULL;
  *(port->first == NULL ? &port->first : &port->last->next) = lane;
  port->last = lane;
}

static inline gint64
id_of(const Port *port, guint32 key)
{
  return (gint64) port->index << 32 | key;
}

static inline Lane *
find_lane(const Port *port, guint32 key)
{
  Lane *lane = port->first;

  if (port->is_indexed)
    return id_map_find(&port->switches->lanes, id_of(port, key));
  while (lane != NULL && lane->key != key)
    lane = lane->next;
  return lane;
}

static inline void
enqueue(Port *port, LinkPacket *packet, guint64 room)
{
  const guint32 key = packet->input << 6 | packet->channel;
  Lane *lane = find_lane(port, key);

  packet->next = NULL;
  port->waiting += packet->end - packet->begin;
  if (lane != NULL) {
    lane->last->next_room = room;
    lane->last = lane->last->next = packet;
    return;
  }
  lane = pool_alloc(sizeof *lane);
  *lane = (Lane){.first = packet, .last = packet, .key = key, .room = room};
  append_lane(port, lane);
  if (++port->lanes <= LANES_SEARCHED && !port->is_indexed)
    return;
  for (lane = port->is_indexed ? lane : port->first; lane != NULL; lane = lane->next)
    id_map_set(&port->switches->lanes, id_of(port, lane->key), lane);
  port->is_indexed = TRUE;
}

/* Round robin: the first lane whose packet has room sends it, and goes to the back. */
static inline LinkPacket *
arbitrate(Port *port)
{
  Lane *before = NULL, *lane = port->first;

  for (; lane != NULL && !may_go(port, lane->key & LAST_CHANNEL, lane->room); lane = lane->next)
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
    lane->room = packet->next_room;
    __builtin_prefetch(lane->first);
    append_lane(port, lane);
    return packet;
  }
  if (port->is_indexed)
    id_map_take(&port->switches->lanes, id_of(port, lane->key));
  port->is_indexed &= --port->lanes > 0;
  pool_free(lane, sizeof *lane);
  return packet;
}

/* A port with packets always has a timer set, unless it waits for a credit that is not on its way
 * yet. */
static inline void
wake_when_possible(Port *port, Time now)
{
  if (port->state->free_at > now)
    wake_at(port, port->state->free_at);
  else
    wake_at(port, MAX(port->credit_due, now));
}

static void
on_wake(Timer *timer)
{
  Port *port = TIMER_OWNER(timer, Port, timer);
  const Time now = port->switches->engine->now;

  if (port->wakes_at <= now)
    port->wakes_at = NEVER;
  collect_credits(port, now);
  while (port->first != NULL && port->state->free_at <= now) {
    LinkPacket *packet = arbitrate(port);
    if (packet == NULL)
      break;
    transmit(port, packet, now);
  }
  if (port->first != NULL)
    wake_when_possible(port, now);
}

void
switches_send(Switches *switches, LinkPacket *packet, guint32 link)
{
  Port *port = &switches->ports[link];
  const Time now = switches->engine->now;

  packet->needs_room &= !port->link->is_fatpipe;
  const guint64 room = room_needed(switches, packet);
  /* Unless the port is about to wake, those that wait at an idle link have no room. */
  if (port->state->free_at <= now && port->wakes_at > now) {
    collect_credits(port, now);
    if (may_go(port, packet->channel, room) &&
        (port->first == NULL || find_lane(port, packet->input << 6 | packet->channel) == NULL)) {
      transmit(port, packet, now);
      return;
    }
  }
  enqueue(port, packet, room);
  wake_when_possible(port, now);
}

/* A packet on the wire, or one whose credit is on it, is no queue. */
Time
switches_backlog(Switches *switches, guint32 link)
{
  Port *port = &switches->ports[link];
  const Time now = switches->engine->now;
  const double pace = port->link->picoseconds_per_byte;

  collect_credits(port, now);
  const Time buffered = time_of_part(0, port->shared, pace) - 2 * port->link->latency;
  const Time sending = port->state->free_at - now;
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

  switches->engine = network->config.engine;
  switches->packet_size = network->config.settings->link_chunk;
  switches->caps[0].picoseconds_per_byte = network->injection_pace;
  switches->caps[1].picoseconds_per_byte = network->ejection_pace;
  switches->ports = g_new(Port, count);
  for (guint32 i = 0; i < count; i++) {
    const Link *link = i < first_cap ? links_get(network, i) : &switches->caps[(i - first_cap) % 2];
    switches->ports[i] = (Port){.timer = {on_wake},
                                .switches = switches,
                                .wakes_at = NEVER,
                                .credit_due = NEVER,
                                .shared_limit = shared_room_of(link, network->config.settings),
                                .link = link,
                                .state = &network->links[i],
                                .index = i};
  }
}

void
switches_clear(Switches *switches)
{
  for (guint32 i = 0; switches->ports != NULL && i < links_total(switches->network); i++)
    collect_credits(&switches->ports[i], TIME_LIMIT);
  id_map_clear(&switches->lanes, NULL);
  g_clear_pointer(&switches->ports, g_free);
}
