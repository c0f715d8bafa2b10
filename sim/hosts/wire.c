#include "sim/hosts/wire.h"

#include "sim/base/pool.h"
#include "sim/hosts/errand.h"
#include "sim/hosts/noise.h"
#include "sim/hosts/spin.h"

/* Under --seed an unordered packet is held back for up to this many times seed.jitter, so that it
 * can be passed by several that follow. */
#define UNORDERED_JITTERS 4

static gboolean
is_ordered(const Transfer *transfer)
{
  return !(transfer->flags & PACKET_UNORDERED);
}

Transfer *
transfer_new(Node *source, int target, gsize size, gsize spare, gsize length)
{
  Machine *machine = source->machine;
  Transfer *transfer = pool_alloc(size + spare);

  g_assert(target >= 0 && target < machine->config.ranks);
  memset(transfer, 0, size);
  transfer->allocated = size + spare;
  transfer->item.op = source->endpoint.op;
  transfer->item.cause = source->endpoint.cause;
  transfer->item.age = ++machine->last_age;
  transfer->item.length = length;
  transfer->source = source;
  transfer->target = &machine->nodes[target];
  transfer->message = (Message){
      .sender = &machine->sender,
      .bytes = length + machine->costs.header,
      .source = machine->model->needs_platform ? source->host : source->endpoint.rank,
      .target = machine->model->needs_platform ? machine->layout.host_of_rank[target] : target,
      .source_rank = source->endpoint.rank,
      .target_rank = target};
  return transfer;
}

void
transfer_free(Transfer *transfer)
{
  g_free(transfer->snapshot);
  pool_free(transfer, transfer->allocated);
}

static PacketEvent
describe(const Transfer *transfer)
{
  return (PacketEvent){
      .target = transfer->target->endpoint.rank,
      .label = transfer->label,
      .is_control = transfer->item.length == 0 || (transfer->flags & PACKET_CONTROL),
      .within_host = transfer_is_within_host(transfer),
      .needs_progress = !transfer->message.is_rdma,
      .bytes = transfer->message.bytes,
      .latency = transfer->latency,
      .transfer = transfer->transfer_time,
  };
}

/* ---- Arriving ---- */

static void
report_packet(Transfer *transfer)
{
  Event event = {.kind = EVENT_PACKET,
                 .cause = transfer->item.cause,
                 .rank = transfer->source->endpoint.rank,
                 .op = transfer->item.op,
                 .start = transfer->handed_at,
                 .time = transfer->source->machine->engine.now};

  event.packet = describe(transfer);
  transfer->item.cause = events_emit(transfer->source->endpoint.events, &event);
}

static void
on_arrival(Timer *timer)
{
  Transfer *transfer = TIMER_OWNER(timer, Transfer, message.timer);
  Machine *machine = transfer->source->machine;

  spin_note_arrival(transfer->target, transfer->flags);
  if (events_wanted(machine->config.events, EVENT_PACKET) && !(transfer->flags & PACKET_FREE))
    report_packet(transfer);
  errand_post_next(transfer->source, transfer->sent, transfer->item.op, transfer->item.cause);
  transfer->arrived(transfer);
}

static Time
after_previous_arrival(Transfer *transfer, Time time)
{
  Node *source = transfer->source;
  gpointer key = GINT_TO_POINTER(transfer->target->endpoint.rank);

  if (source->last_arrivals == NULL)
    source->last_arrivals = g_hash_table_new(NULL, NULL);
  time = MAX(time, (Time) GPOINTER_TO_SIZE(g_hash_table_lookup(source->last_arrivals, key)));
  g_hash_table_insert(source->last_arrivals, key, GSIZE_TO_POINTER(time));
  return time;
}

void
wire_arrives_at(Transfer *transfer, Time time, gboolean may_pass)
{
  Machine *machine = transfer->source->machine;

  if (G_UNLIKELY(machine->jitter != NULL))
    time = time_add(time, random_time(machine->jitter, machine->config.settings->seed_jitter));
  if ((may_pass || machine->jitter != NULL) && is_ordered(transfer))
    time = after_previous_arrival(transfer, time);
  transfer->message.timer.fire = on_arrival;
  engine_set(&machine->engine, &transfer->message.timer, time);
}

static Transfer *
transfer_of(Message *message)
{
  return TIMER_OWNER(message, Transfer, message);
}

/* The receiving NIC keeps a transfer until those that were sent before it are in. */
static void
restore_order(Transfer *transfer, Time time)
{
  GHashTable *in_flight = transfer->source->in_flight;
  const Node *target = transfer->target;
  ItemQueue *queue = g_hash_table_lookup(in_flight, target);

  transfer->arrives_at = time;
  while (queue->head != NULL && ((Transfer *) queue->head)->arrives_at >= 0) {
    Transfer *first = (Transfer *) item_queue_pop(queue);
    wire_arrives_at(first, first->arrives_at, TRUE);
  }
  if (queue->head == NULL)
    g_hash_table_remove(in_flight, target);
}

static void
await_in_order(Transfer *transfer)
{
  Node *source = transfer->source;

  if (source->in_flight == NULL)
    source->in_flight = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  ItemQueue *queue = g_hash_table_lookup(source->in_flight, transfer->target);
  if (queue == NULL)
    g_hash_table_insert(source->in_flight, transfer->target, queue = g_new0(ItemQueue, 1));
  transfer->arrives_at = -1;
  item_queue_push(queue, &transfer->item);
}

static void
on_arrives_at(Message *message, Time time, gboolean may_pass)
{
  Transfer *transfer = transfer_of(message);
  const Machine *machine = transfer->source->machine;

  if (machine->costs.paced) {
    if (!message->is_rdma)
      transfer->target->last_due = time;
    /* A message could pass RDMA only on its way to a rank that has memory exposed. */
    may_pass = transfer->target->regions != NULL;
  }
  if (machine->network->reorders && message->is_ordered)
    restore_order(transfer, time);
  else
    wire_arrives_at(transfer, time, may_pass);
}

/* ---- Leaving ---- */

static void wire_leaves_at(Transfer *transfer, Time time);

static void
carry(Transfer *transfer)
{
  const Machine *machine = transfer->source->machine;

  transfer->message.is_ordered = is_ordered(transfer);
  transfer->message.awaits_leaving = TRUE;
  if (machine->network->reorders && is_ordered(transfer))
    await_in_order(transfer);
  machine->model->carry(&transfer->message);
}

static void
carry_within_host(Transfer *transfer)
{
  Node *source = transfer->source;
  const Settings *settings = source->endpoint.settings;

  transfer->latency = settings->node_latency;
  transfer->transfer_time = time_for_bytes(transfer->message.bytes, settings->node_bandwidth);
  source->memory_free_at =
      time_add(MAX(source->memory_free_at, source->machine->engine.now), transfer->transfer_time);
  wire_leaves_at(transfer, source->memory_free_at);
  wire_arrives_at(transfer, time_add(source->memory_free_at, transfer->latency), FALSE);
}

/* Like a queue pair, a lane sends one message after another while the NIC interleaves the lanes.
 * It exists only while a transfer holds it. */
static void
release_lane(Transfer *holder)
{
  GHashTable *lanes = holder->source->lanes;
  ItemQueue *lane = g_hash_table_lookup(lanes, holder->target);

  while (lane->head != NULL) {
    Transfer *next = (Transfer *) item_queue_pop(lane);
    carry(next);
    if (next->message.holds_connection)
      return;
  }
  g_hash_table_remove(lanes, holder->target);
  holder->source->lanes_held--;
}

static void
enter_network(Transfer *transfer)
{
  Node *source = transfer->source;
  ItemQueue *lane = NULL;

  if (source->lanes_held > 0 && is_ordered(transfer))
    lane = g_hash_table_lookup(source->lanes, transfer->target);
  if (lane != NULL) {
    item_queue_push(lane, &transfer->item);
    return;
  }
  carry(transfer);
  if (!transfer->message.holds_connection)
    return;
  if (source->lanes == NULL)
    source->lanes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_hash_table_insert(source->lanes, transfer->target, g_new0(ItemQueue, 1));
  source->lanes_held++;
}

/* The sender waited for the NIC to read its buffer, and a critical path may lead through that. */
static EventId
report_leaving(const Transfer *transfer)
{
  Endpoint *endpoint = &transfer->source->endpoint;
  Event event = {.kind = EVENT_DEPARTURE,
                 .cause = transfer->item.cause,
                 .rank = endpoint->rank,
                 .op = transfer->item.op,
                 .start = transfer->handed_at,
                 .time = transfer->source->machine->engine.now};

  if (!events_wanted(endpoint->events, EVENT_DEPARTURE))
    return transfer->item.cause;
  event.packet = describe(transfer);
  event.packet.latency = 0;
  event.packet.transfer = MIN(transfer->transfer_time, event.time - event.start);
  return events_emit(endpoint->events, &event);
}

static void
on_left(Timer *timer)
{
  Transfer *transfer = TIMER_OWNER(timer, Transfer, leaving);
  const Callback sent = transfer->sent;

  if (!(transfer->flags & PACKET_BUFFERED) && transfer->payload != NULL)
    transfer->payload = transfer->snapshot = g_memdup2(transfer->payload, transfer->payload_size);
  if (transfer->message.holds_connection)
    release_lane(transfer);
  if (sent.run == NULL || (transfer->source->machine->model->completes_on_arrival &&
                           !transfer_is_within_host(transfer)))
    return;
  transfer->sent = (Callback){0};
  errand_post(transfer->source, sent, transfer->item.op, report_leaving(transfer));
}

static void
wire_leaves_at(Transfer *transfer, Time time)
{
  const gboolean reads_source = !(transfer->flags & PACKET_BUFFERED) && transfer->payload != NULL;

  if (!reads_source && transfer->sent.run == NULL && !transfer->message.holds_connection)
    return;
  transfer->leaving.fire = on_left;
  engine_set(&transfer->source->machine->engine, &transfer->leaving, time);
}

static void
on_gap_over(Timer *timer)
{
  enter_network(TIMER_OWNER(timer, Transfer, leaving));
}

static void
inject(Transfer *transfer)
{
  Machine *machine = transfer->source->machine;

  if (transfer_is_within_host(transfer)) {
    carry_within_host(transfer);
    return;
  }
  if (machine->costs.paced || machine->costs.gap == 0) {
    enter_network(transfer);
    return;
  }
  HostNic *nic = &machine->nics[transfer->source->host];
  const Time start = MAX(nic->next_packet, machine->engine.now);
  nic->next_packet = time_add(start, machine->costs.gap);
  machine->quiet_at = MAX(machine->quiet_at, nic->next_packet);
  if (start == machine->engine.now) {
    enter_network(transfer);
    return;
  }
  transfer->leaving.fire = on_gap_over;
  engine_set(&machine->engine, &transfer->leaving, start);
}

static void
on_injection(Timer *timer)
{
  inject(TIMER_OWNER(timer, Transfer, leaving));
}

void
wire_inject_at(Transfer *transfer, Time time)
{
  Machine *machine = transfer->source->machine;

  if (G_UNLIKELY(machine->jitter != NULL) && !is_ordered(transfer))
    time = time_add(time, random_time(machine->jitter, machine->config.settings->seed_jitter) *
                              UNORDERED_JITTERS);
  transfer->leaving.fire = on_injection;
  engine_set(&machine->engine, &transfer->leaving, time);
}

void
wire_inject(Transfer *transfer)
{
  Machine *machine = transfer->source->machine;

  if (G_UNLIKELY(machine->jitter != NULL) && !is_ordered(transfer))
    wire_inject_at(transfer, machine->engine.now);
  else
    inject(transfer);
}

static void
on_leaves_at(Message *message, Time time)
{
  wire_leaves_at(transfer_of(message), time);
}

static void
note_idle_times(Message *message, Time latency, Time transfer)
{
  transfer_of(message)->latency = latency;
  transfer_of(message)->transfer_time = transfer;
}

void
wire_init(Machine *machine)
{
  machine->sender = (Sender){machine->network, on_leaves_at, on_arrives_at, note_idle_times};
}
