/* The fifo model: cut-through along the platform's route. Each link is a queue, reserved for a
 * chunk when that chunk's head reaches it. A message offers its next chunk when the one before has
 * left the first link, so messages that start together take turns, of equally many bytes. */
#include "sim/base/pool.h"
#include "sim/network_models/links.h"

#include <math.h>

typedef struct {
  Time injection_free_at, ejection_free_at;
  Turn turn;
} NicQueues;

typedef struct Journey Journey;

typedef struct {
  Timer timer;
  Journey *journey;
  Time tail;   /* when its last byte reaches the link that its head is at */
  guint32 hop; /* that link's place in the route */
  guint32 index;
} Chunk;

struct Journey {
  Network *network;
  Message *message;
  guint64 bytes, chunk_size;
  guint64 credit;   /* bytes that it may send and has not, in turns so far */
  guint32 turn_end; /* the first chunk of its next turn */
  Time injected_at; /* when nic.bandwidth lets its next chunk start */
  guint32 chunk_count, hops;
  guint32 *route;
  Time extra_latency;
  Time arrival;        /* of the latest chunk so far */
  double fatpipe_pace; /* picoseconds per byte of the slowest link that has no queue */
  Chunk chunks[];      /* and after them the route */
};

static gsize
journey_size(gsize chunks, gsize hops)
{
  return sizeof(Journey) + chunks * sizeof(Chunk) + hops * sizeof(guint32);
}

/* From the ends' offsets, so that the chunks' rounded times add up to the message's. */
static Time
time_of_chunks(const Chunk *first, guint32 count, double picoseconds_per_byte)
{
  const guint64 begin = first->index * first->journey->chunk_size;
  const guint64 end = MIN(begin + count * first->journey->chunk_size, first->journey->bytes);

  return time_from_picoseconds((double) end * picoseconds_per_byte) -
         time_from_picoseconds((double) begin * picoseconds_per_byte);
}

static Time
time_of_chunk(const Chunk *chunk, double picoseconds_per_byte)
{
  return time_of_chunks(chunk, 1, picoseconds_per_byte);
}

static void
finish_chunk(Chunk *chunk)
{
  Journey *journey = chunk->journey;

  journey->arrival = MAX(journey->arrival, time_add(chunk->tail, journey->extra_latency));
  if (chunk->index + 1 < journey->chunk_count)
    return;
  journey->message->sender->arrives_at(journey->message, journey->arrival,
                                       journey->fatpipe_pace > 0);
  pool_free(journey, journey_size(journey->chunk_count, journey->hops));
}

/* Takes the chunk across the link that its head has reached at `head`. Returns when the head is at
 * the far end. */
static Time
cross_link(Chunk *chunk, Time head, Time *left)
{
  const Journey *journey = chunk->journey;
  LinkState *link = &journey->network->links[journey->route[chunk->hop++]];
  const Time start = link->is_fatpipe ? head : MAX(head, link->free_at);
  const Time sent = time_add(start, time_of_chunk(chunk, link->picoseconds_per_byte));

  link->free_at = sent;
  *left = MAX(sent, chunk->tail);
  chunk->tail = time_add(*left, link->latency);
  return time_add(start, link->latency);
}

/* nic.ejection is one more queue, with no latency, behind all the target's links. */
static void
on_ejection(Timer *timer)
{
  Chunk *chunk = TIMER_OWNER(timer, Chunk, timer);
  Network *network = chunk->journey->network;
  NicQueues *nic = (NicQueues *) network->state + chunk->journey->message->target;

  nic->ejection_free_at =
      time_add(MAX(network->config.engine->now, nic->ejection_free_at),
               time_of_chunk(chunk, (double) TIME_S / network->config.settings->nic_ejection));
  chunk->tail = MAX(chunk->tail, nic->ejection_free_at);
  finish_chunk(chunk);
}

static void on_head(Timer *timer);

static void
go_on(Chunk *chunk, Time head)
{
  const gboolean is_there = chunk->hop == chunk->journey->hops;

  if (is_there && isinf(chunk->journey->network->config.settings->nic_ejection)) {
    finish_chunk(chunk);
    return;
  }
  chunk->timer.fire = is_there ? on_ejection : on_head;
  engine_set(chunk->journey->network->config.engine, &chunk->timer, head);
}

static void
on_head(Timer *timer)
{
  Chunk *chunk = TIMER_OWNER(timer, Chunk, timer);
  Time left = 0;

  go_on(chunk, cross_link(chunk, chunk->journey->network->config.engine->now, &left));
}

/* Deficit round robin. A long message has long chunks, so one that took turns with it chunk for
 * chunk would get next to nothing. Returns how many chunks go in the turn that `first` opens. */
static guint32
take_turn(const Chunk *first, Turn *turn, Time queue_free_at, double picoseconds_per_byte)
{
  Journey *journey = first->journey;
  const Time now = journey->network->config.engine->now;

  if (turn->until <= now || turn->bytes <= journey->chunk_size)
    *turn = (Turn){journey->chunk_size,
                   time_add(MAX(now, queue_free_at), time_of_chunk(first, picoseconds_per_byte))};
  journey->credit += turn->bytes;
  const guint64 chunks = journey->credit / journey->chunk_size;
  journey->credit %= journey->chunk_size;
  return MIN(chunks, journey->chunk_count - first->index);
}

static void
queue_at_first_link(Chunk *chunk)
{
  Journey *journey = chunk->journey;

  chunk->tail = journey->network->config.engine->now;
  if (journey->chunk_count == 1 || chunk->index < journey->turn_end || journey->hops == 0)
    return;
  LinkState *link = &journey->network->links[journey->route[0]];
  if (!link->is_fatpipe)
    journey->turn_end =
        chunk->index + take_turn(chunk, &link->turn, link->free_at, link->picoseconds_per_byte);
}

/* nic.bandwidth is one more queue, with no latency, in front of all the host's links. Returns when
 * the chunk starts to pass it. */
static Time
queue_at_injection_cap(Chunk *chunk, double picoseconds_per_byte)
{
  Journey *journey = chunk->journey;
  NicQueues *nic = (NicQueues *) journey->network->state + journey->message->source;
  const Time now = journey->network->config.engine->now;

  if (chunk->index == journey->turn_end) {
    const guint32 chunks =
        journey->chunk_count == 1
            ? 1
            : take_turn(chunk, &nic->turn, nic->injection_free_at, picoseconds_per_byte);
    journey->turn_end += chunks;
    journey->injected_at = MAX(now, nic->injection_free_at);
    nic->injection_free_at =
        time_add(journey->injected_at, time_of_chunks(chunk, chunks, picoseconds_per_byte));
  }
  const Time start = MAX(now, journey->injected_at);
  chunk->tail = journey->injected_at = time_add(start, time_of_chunk(chunk, picoseconds_per_byte));
  return start;
}

static void on_offer(Timer *timer);

static void
leave_host(Chunk *chunk)
{
  Journey *journey = chunk->journey;
  const Time now = journey->network->config.engine->now;
  Time head = now;
  Time left = chunk->tail;
  /* A link with no queue still limits each pair. */
  const Time paced =
      journey->fatpipe_pace > 0 ? time_add(now, time_of_chunk(chunk, journey->fatpipe_pace)) : now;

  if (journey->hops > 0)
    head = cross_link(chunk, head, &left);
  if (chunk->index + 1 == journey->chunk_count) {
    journey->message->sender->leaves_at(journey->message, MAX(left, paced));
  } else {
    Chunk *next = chunk + 1;
    *next = (Chunk){.timer = {on_offer}, .journey = journey, .index = chunk->index + 1};
    engine_set(journey->network->config.engine, &next->timer,
               next->index < journey->turn_end ? paced : MAX(left, paced));
  }
  go_on(chunk, head);
}

static void
on_injected(Timer *timer)
{
  leave_host(TIMER_OWNER(timer, Chunk, timer));
}

static void
on_offer(Timer *timer)
{
  Chunk *chunk = TIMER_OWNER(timer, Chunk, timer);
  Network *network = chunk->journey->network;
  const double cap = network->config.settings->nic_bandwidth;
  Time start = network->config.engine->now;

  if (isinf(cap))
    queue_at_first_link(chunk);
  else
    start = queue_at_injection_cap(chunk, (double) TIME_S / cap);
  if (start == network->config.engine->now) {
    leave_host(chunk);
    return;
  }
  chunk->timer.fire = on_injected;
  engine_set(network->config.engine, &chunk->timer, start);
}

static void
carry(Message *message)
{
  Network *network = message_network(message);
  const Settings *settings = network->config.settings;
  Time latency;
  const Route route = links_route(message, &latency);
  const guint64 length = message->bytes - settings->nic_header;
  guint64 chunk_size = settings->link_chunk;
  guint64 chunks = 1;

  /* The header rides on the chunks: it alone must not make one more. */
  if (length > chunk_size) {
    chunks = MIN((length - 1) / chunk_size + 1, (guint64) settings->link_max_chunks);
    chunk_size = (message->bytes - 1) / chunks + 1;
    chunks = (message->bytes - 1) / chunk_size + 1;
    message->holds_connection = message->is_ordered;
  }
  Journey *journey = pool_alloc(journey_size(chunks, route.length));
  *journey = (Journey){.network = network,
                       .message = message,
                       .bytes = message->bytes,
                       .chunk_size = chunks == 1 ? message->bytes : chunk_size,
                       .chunk_count = chunks,
                       .hops = route.length,
                       .route = (guint32 *) &journey->chunks[chunks],
                       .extra_latency = route.extra_latency};
  for (int hop = 0; hop < route.length; hop++) {
    const LinkState *link = &network->links[route.links[hop]];
    journey->route[hop] = route.links[hop];
    if (link->is_fatpipe)
      journey->fatpipe_pace = MAX(journey->fatpipe_pace, link->picoseconds_per_byte);
  }
  if (journey->fatpipe_pace > 0)
    message->holds_connection = message->is_ordered;
  journey->chunks[0] = (Chunk){.journey = journey};
  on_offer(&journey->chunks[0].timer);
}

static gboolean
init(Network *network, G_GNUC_UNUSED GError **error)
{
  network->state = g_new0(NicQueues, network->nics);
  return TRUE;
}

const NetworkModel fifo_network = {
    .name = "fifo",
    .needs_platform = TRUE,
    .init = init,
    .carry = carry,
};
