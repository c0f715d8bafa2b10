#include "sim/hosts/wire.h"

#include "sim/base/pool.h"
#include "sim/hosts/errand.h"
#include "sim/hosts/noise.h"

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
  transfer->bytes = length + machine->costs.header;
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
      .needs_progress = !transfer->bypasses_cpu,
      .bytes = transfer->bytes,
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
on_arrival(Alarm *alarm)
{
  Transfer *transfer = ALARM_OWNER(alarm, Transfer, arriving);
  Machine *machine = transfer->source->machine;

  if (!(transfer->flags & PACKET_RETRY)) {
    machine->spin.under_way--;
    machine->spin.activity++;
    transfer->target->spin.polled_until = 0;
  }
  if (events_wanted(machine->config.events, EVENT_PACKET) && !(transfer->flags & PACKET_FREE))
    report_packet(transfer);
  errand_post_next(transfer->source, transfer->sent, transfer->item.op, transfer->item.cause);
  transfer->arrived(transfer);
}

const Transfer *
wire_arriving_at(const Alarm *alarm)
{
  return alarm->ring == on_arrival ? ALARM_OWNER(alarm, Transfer, arriving) : NULL;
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
  transfer->arriving.ring = on_arrival;
  machine_set_alarm(machine, &transfer->arriving, time);
}

/* ---- Leaving ---- */

static void
carry_within_host(Transfer *transfer)
{
  Node *source = transfer->source;
  const Settings *settings = source->endpoint.settings;

  transfer->latency = settings->node_latency;
  transfer->transfer_time = time_for_bytes(transfer->bytes, settings->node_bandwidth);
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
    next->source->machine->network->carry(next);
    if (next->holds_lane)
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
  source->machine->network->carry(transfer);
  if (!transfer->holds_lane)
    return;
  if (source->lanes == NULL)
    source->lanes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_hash_table_insert(source->lanes, transfer->target, g_new0(ItemQueue, 1));
  source->lanes_held++;
}

void
wire_hold_lane(Transfer *transfer)
{
  transfer->holds_lane = is_ordered(transfer);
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
on_left(Alarm *alarm)
{
  Transfer *transfer = ALARM_OWNER(alarm, Transfer, leaving);
  const Callback sent = transfer->sent;

  if (!(transfer->flags & PACKET_BUFFERED) && transfer->payload != NULL)
    transfer->payload = transfer->snapshot = g_memdup2(transfer->payload, transfer->payload_size);
  if (transfer->holds_lane)
    release_lane(transfer);
  if (sent.run == NULL || (transfer->source->machine->network->completes_on_arrival &&
                           !transfer_is_within_host(transfer)))
    return;
  transfer->sent = (Callback){0};
  errand_post(transfer->source, sent, transfer->item.op, report_leaving(transfer));
}

void
wire_leaves_at(Transfer *transfer, Time time)
{
  const gboolean reads_source = !(transfer->flags & PACKET_BUFFERED) && transfer->payload != NULL;

  if (!reads_source && transfer->sent.run == NULL && !transfer->holds_lane)
    return;
  transfer->leaving.ring = on_left;
  machine_set_alarm(transfer->source->machine, &transfer->leaving, time);
}

static void
on_gap_over(Alarm *alarm)
{
  enter_network(ALARM_OWNER(alarm, Transfer, leaving));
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
  transfer->leaving.ring = on_gap_over;
  machine_set_alarm(machine, &transfer->leaving, start);
}

static void
on_injection(Alarm *alarm)
{
  inject(ALARM_OWNER(alarm, Transfer, leaving));
}

void
wire_inject_at(Transfer *transfer, Time time)
{
  Machine *machine = transfer->source->machine;

  if (G_UNLIKELY(machine->jitter != NULL) && !is_ordered(transfer))
    time = time_add(time, random_time(machine->jitter, machine->config.settings->seed_jitter) *
                              UNORDERED_JITTERS);
  transfer->leaving.ring = on_injection;
  machine_set_alarm(machine, &transfer->leaving, time);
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
