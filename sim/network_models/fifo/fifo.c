/* The fifo model: cut-through, with endless queues. A link is reserved for a chunk when that
 * chunk's head reaches it. A message offers its next chunk when the one before has left the first
 * link, so messages that start together take turns. */
#include "sim/base/pool.h"
#include "sim/network_models/fifo/sharing.h"
#include "sim/network_models/order.h"

typedef struct {
  Sharing sharing;
  guint64 packet_limit; /* a message below this many bytes is one packet and needs no Train */
} Fifo;

static inline Sharing *
sharing_of(const Network *network)
{
  return &((Fifo *) network->state)->sharing;
}

/* Returns when a chunk whose head is at the link now starts to cross it. */
static inline Time
reserve(Network *network, guint32 link, Time duration, Reservations *held)
{
  if (G_UNLIKELY(sharing_is_needed(sharing_of(network), link)) || (held != NULL && held->grade > 0))
    return sharing_reserve(sharing_of(network), link, duration, held);

  LinkState *state = &network->links[link];
  const Time start = MAX(network->config.engine->now, state->free_at);
  state->free_at = time_add(start, duration);
  return start;
}

static Time
backlog(gpointer model, guint32 link)
{
  const Network *network = model;
  const Time until = sharing_is_needed(sharing_of(network), link)
                         ? sharing_busy_until(sharing_of(network), link)
                         : network->links[link].free_at;
  return MAX(until - network->config.engine->now, 0);
}

/* ---- A message of one packet, which is most of them. It keeps its place in itself. ---- */

/* Sets the message's tail to when its last byte is at the far end. Returns when its head is. */
static inline Time
cross_alone(Network *network, Message *message, Time *left)
{
  const guint32 index = router_next(network->router, &message->cursor, message->bytes);
  const Link *link = links_get(network, index);
  const Time duration =
      time_from_picoseconds((double) (gint64) message->bytes * link->picoseconds_per_byte);
  const Time start = reserve(network, index, duration, NULL);

  links_count(network, message, index, link->link_class, message->bytes);
  *left = MAX(start + duration, message->tail);
  message->tail = time_add(*left, link->latency);
  return time_add(start, link->latency);
}

static inline void
go_on_alone(Network *network, Message *message, Time head)
{
  if (!cursor_has_arrived(&message->cursor))
    engine_set(network->config.engine, &message->timer, head);
  else if (message->cursor.is_marked)
    order_arrives_at(message, message->tail);
  else
    message->sender->arrives_at(message, message->tail, FALSE);
}

static void
on_lone_head(Timer *timer)
{
  Message *message = TIMER_OWNER(timer, Message, timer);
  Network *network = message_network(message);
  Time left;

  go_on_alone(network, message, cross_alone(network, message, &left));
}

static void
carry_alone(Network *network, Message *message)
{
  const Router *router = network->router;
  const gboolean joins = router_is_multipath(router) || order_is_kept(network, message);
  Time left;

  if (joins)
    order_join(message);
  message->timer.fire = on_lone_head;
  /* In place if it can be: copying a cursor whose bit fields were just set stalls the processor. */
  if (router->steering.routing == LINK_ROUTING_STATIC)
    message->cursor = (RouteCursor){.at = graph_terminal(router->graph, message->source),
                                    .target = graph_terminal(router->graph, message->target)};
  else
    message->cursor = links_start(network, message);
  if (joins)
    message->cursor.is_marked = TRUE;
  message->tail = 0;
  const Time head = cross_alone(network, message, &left);
  if (message->awaits_leaving)
    message->sender->leaves_at(message, MIN(left, TIME_LIMIT));
  go_on_alone(network, message, head);
}

/* ---- Any other message is a train of chunks ---- */

typedef struct {
  Timer timer;
  Network *network;
  Message *message;
  guint64 chunk_size;
  guint32 unfinished; /* chunks */
  gboolean has_joined;
  Time extra_latency;
  Time arrival; /* of the latest chunk so far */
  Time settled; /* reservations_end, when that was last added to the arrival */
  double fatpipe_pace;
  Reservations held;
} Train;

typedef struct {
  Timer timer;
  Train *train;
  guint64 begin, end; /* in the message */
  Time tail;          /* when its last byte reaches the link that its head is at */
  RouteCursor cursor;
} Chunk;

static void
deliver(Train *train)
{
  Message *message = train->message;

  reservations_release(&train->held, sharing_of(train->network));
  if (train->has_joined)
    order_arrives_at(message, train->arrival);
  else
    message->sender->arrives_at(message, train->arrival, FALSE);
  pool_free(train, sizeof *train);
}

/* Finer chunks may have gone ahead of the last ones since their links were reserved. */
static void
on_due(Timer *timer)
{
  Train *train = TIMER_OWNER(timer, Train, timer);
  const Time end = reservations_end(&train->held);

  if (end <= train->settled) {
    deliver(train);
    return;
  }
  train->arrival = time_add(train->arrival, end - train->settled);
  train->settled = end;
  engine_set(train->network->config.engine, timer, train->arrival);
}

static void
finish_chunk(Chunk *chunk)
{
  Train *train = chunk->train;

  train->arrival = MAX(train->arrival, time_add(chunk->tail, train->extra_latency));
  pool_free(chunk, sizeof *chunk);
  if (--train->unfinished > 0)
    return;
  if (train->held.grade == 0) {
    deliver(train);
    return;
  }
  train->settled = reservations_end(&train->held);
  train->arrival = MAX(train->arrival, train->settled);
  train->timer.fire = on_due;
  engine_set(train->network->config.engine, &train->timer, train->arrival);
}

/* Returns when the chunk starts to pass one of a NIC's caps. */
static Time
pass_cap(Chunk *chunk, guint32 link, double picoseconds_per_byte)
{
  const Time duration = time_of_part(chunk->begin, chunk->end, picoseconds_per_byte);
  const Time start = reserve(chunk->train->network, link, duration, &chunk->train->held);

  chunk->tail = MAX(chunk->tail, time_add(start, duration));
  return start;
}

/* Takes the chunk across the next link. Returns when its head is at the far end. */
static Time
cross_link(Chunk *chunk, Time *left)
{
  Network *network = chunk->train->network;
  const guint32 index = router_next(network->router, &chunk->cursor, chunk->end - chunk->begin);
  const Link *link = links_get(network, index);
  const Time duration = time_of_part(chunk->begin, chunk->end, link->picoseconds_per_byte);
  const Time start = link->is_fatpipe ? network->config.engine->now
                                      : reserve(network, index, duration, &chunk->train->held);

  links_count(network, chunk->train->message, index, link->link_class, chunk->end - chunk->begin);
  *left = MAX(time_add(start, duration), chunk->tail);
  chunk->tail = time_add(*left, link->latency);
  return time_add(start, link->latency);
}

static void
on_ejection(Timer *timer)
{
  Chunk *chunk = TIMER_OWNER(timer, Chunk, timer);
  const Network *network = chunk->train->network;

  pass_cap(chunk, links_ejection(network, chunk->train->message->target), network->ejection_pace);
  finish_chunk(chunk);
}

static void on_head(Timer *timer);

static void
go_on(Chunk *chunk, Time head)
{
  const Network *network = chunk->train->network;
  const gboolean is_there = cursor_has_arrived(&chunk->cursor);

  if (is_there && network->ejection_pace == 0) {
    finish_chunk(chunk);
    return;
  }
  chunk->timer.fire = is_there ? on_ejection : on_head;
  engine_set(network->config.engine, &chunk->timer, head);
}

static void
on_head(Timer *timer)
{
  Chunk *chunk = TIMER_OWNER(timer, Chunk, timer);
  Time left = 0;

  go_on(chunk, cross_link(chunk, &left));
}

static void on_offer(Timer *timer);

static Chunk *
chunk_new(Train *train, guint64 begin)
{
  Chunk *chunk = pool_alloc(sizeof *chunk);

  *chunk = (Chunk){.timer = {on_offer},
                   .train = train,
                   .begin = begin,
                   .end = MIN(begin + train->chunk_size, train->message->bytes)};
  return chunk;
}

static void
on_injected(Timer *timer)
{
  Chunk *chunk = TIMER_OWNER(timer, Chunk, timer);
  Train *train = chunk->train;
  Message *message = train->message;
  Engine *engine = train->network->config.engine;
  Time head = engine->now, left = chunk->tail;

  chunk->cursor = links_start(train->network, message);
  if (!cursor_has_arrived(&chunk->cursor))
    head = cross_link(chunk, &left);
  /* A link with no queue still limits each connection. */
  if (train->fatpipe_pace > 0)
    left = MAX(left,
               time_add(engine->now, time_of_part(chunk->begin, chunk->end, train->fatpipe_pace)));
  if (chunk->end == message->bytes)
    message->sender->leaves_at(message, left);
  else
    engine_set(engine, &chunk_new(train, chunk->end)->timer, left);
  go_on(chunk, head);
}

static void
on_offer(Timer *timer)
{
  Chunk *chunk = TIMER_OWNER(timer, Chunk, timer);
  const Network *network = chunk->train->network;
  Time start = chunk->tail = network->config.engine->now;

  if (network->injection_pace > 0)
    start = pass_cap(chunk, links_injection(network, chunk->train->message->source),
                     network->injection_pace);
  timer->fire = on_injected;
  if (start == network->config.engine->now)
    on_injected(timer);
  else
    engine_set(network->config.engine, timer, start);
}

/* The header rides on the chunks: it alone must not make one more. */
static void
cut(Train *train, const Settings *settings)
{
  const guint64 bytes = train->message->bytes, length = bytes - settings->nic_header;

  train->chunk_size = bytes;
  train->unfinished = 1;
  if (length <= settings->link_chunk)
    return;
  const guint64 packets = (length - 1) / settings->link_chunk + 1;
  const guint64 chunks = MIN(packets, (guint64) settings->link_max_chunks);
  train->chunk_size = (bytes - 1) / chunks + 1;
  train->unfinished = (bytes - 1) / train->chunk_size + 1;
  train->message->holds_connection = train->message->is_ordered;
  if (chunks < packets)
    train->held.grade = sharing_grade((double) packets / (double) chunks);
}

static void
carry_train(Network *network, Message *message)
{
  Train *train = pool_alloc(sizeof *train);

  *train = (Train){.network = network, .message = message};
  if (links_need_survey(network, message)) {
    const IdleRoute idle = links_survey(message);
    train->extra_latency = idle.route.extra_latency;
    train->fatpipe_pace = idle.fatpipe_pace;
    message->holds_connection = idle.fatpipe_pace > 0 && message->is_ordered;
  }
  cut(train, network->config.settings);
  train->has_joined = train->held.grade > 0 || train->fatpipe_pace > 0 ||
                      router_is_multipath(network->router) || order_is_kept(network, message);
  if (train->has_joined)
    order_join(message);
  on_offer(&chunk_new(train, 0)->timer);
}

static void
carry(Message *message)
{
  Network *network = message_network(message);

  if (message->bytes >= ((const Fifo *) network->state)->packet_limit) {
    carry_train(network, message);
    return;
  }
  if (message->sender->takes_alone != NULL)
    links_survey(message);
  carry_alone(network, message);
}

static Time
reserve_alone(Network *network, guint32 link, Time duration)
{
  return reserve(network, link, duration, NULL);
}

static gboolean
init(Network *network, GError **error)
{
  const Settings *settings = network->config.settings;
  Fifo *fifo = g_new0(Fifo, 1);

  network->state = fifo;
  fifo->sharing.network = network;
  if (!links_init(network, backlog, error))
    return FALSE;
  if (network->router->graph != NULL && links_total(network) == network->link_table.count)
    fifo->packet_limit = settings->link_chunk + settings->nic_header + 1;
  return TRUE;
}

static void
clear(Network *network)
{
  sharing_clear(sharing_of(network));
}

const NetworkModel fifo_network = {
    .name = "fifo",
    .needs_platform = TRUE,
    .init = init,
    .clear = clear,
    .carry = carry,
    .reserve = reserve_alone,
};
