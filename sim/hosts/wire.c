#include "sim/hosts/wire.h"

#include "sim/hosts/acknowledgement.h"
#include "sim/hosts/bandwidth.h"
#include "sim/hosts/connection.h"
#include "sim/hosts/deferred.h"
#include "sim/hosts/memory.h"
#include "sim/hosts/noise.h"
#include "sim/hosts/pacing.h"
#include "sim/hosts/progress.h"
#include "sim/hosts/spin.h"
#include "sim/hosts/streams.h"
#include "sim/hosts/stripes.h"

/* Under --seed an unordered packet is held back for up to this many times seed.jitter, so that it
 * can be passed by several that follow. */
#define UNORDERED_JITTERS 4

/* Waits for a transfer's last byte to leave. */
typedef struct {
  Timer timer;
  Transfer *transfer;
} Departure;

static Event
packet_event(const Transfer *transfer, EventKind kind)
{
  const TransferDetails *details = transfer_details(transfer);
  const Message *message = &transfer->message;

  return (Event){
      .kind = kind,
      .cause = transfer->item.cause,
      .rank = message->source_rank,
      .op = transfer->item.op,
      .start = details->handed_at,
      .time = transfer_machine(transfer)->engine.now,
      .packet = {.target = message->target_rank,
                 .label = details->label,
                 .is_control = transfer_length(transfer) == 0 || (transfer->flags & PACKET_CONTROL),
                 .within_host = (transfer->flags & TRANSFER_WITHIN_HOST) != 0,
                 .needs_progress = !message->is_rdma,
                 .bytes = message->bytes,
                 .latency = details->fetch + details->latency,
                 .transfer = details->transfer_time}};
}

/* ---- Arriving ---- */

static void
report_arrival(Transfer *transfer)
{
  EventStream *events = transfer_machine(transfer)->config.events;
  Event event = packet_event(transfer, EVENT_PACKET);

  if (events_wanted(events, EVENT_PACKET) && !(transfer->flags & TRANSFER_FREE))
    transfer->item.cause = events_emit(events, &event);
}

static void release_connection(Transfer *holder);

/* All that a plain message does without. */
G_GNUC_NO_INLINE static void
finish_arrival(Node *target, Transfer *transfer)
{
  const guint flags = transfer->flags;

  if ((flags & TRANSFER_STRIPED) && transfer->message.is_ordered)
    release_connection(transfer);
  if (flags & TRANSFER_TRACKED)
    connection_leave(transfer);
  if (transfer_is_observed(transfer))
    report_arrival(transfer);
  if (transfer->sent.run != NULL && (transfer->message.is_rdma || !(flags & TRANSFER_COPIED)))
    deferred_post_at(transfer_source(transfer), transfer->sent, transfer->item.op,
                     transfer->item.cause,
                     time_add(target->machine->engine.now, acknowledgement_delay(transfer)));

  if (transfer->message.is_rdma)
    transfer->item.run(target, &transfer->item);
  else if (target->machine->streams != NULL && (flags & TRANSFER_FREE))
    streams_run_free(target, &transfer->item);
  else if (target->machine->streams != NULL)
    streams_queue(target, transfer_details(transfer)->stream, LANE_PACKETS, &transfer->item);
  else if (flags & TRANSFER_FREE)
    progress_post_free(target, &transfer->item);
  else if ((flags & (PACKET_OFFLOADED | TRANSFER_WITHIN_HOST)) == PACKET_OFFLOADED)
    progress_post_to_nic(target, &transfer->item);
  else
    progress_post(target, &transfer->item);
}

static void
on_arrival(Timer *timer)
{
  const guint unusual = TRANSFER_HAS_DETAILS | TRANSFER_TRACKED | TRANSFER_FREE | PACKET_OFFLOADED;
  Transfer *transfer = (Transfer *) timer;
  Node *target = transfer_target(transfer);

  spin_note_arrival(target, transfer->flags);
  if (G_UNLIKELY((transfer->flags & unusual) || transfer->sent.run != NULL))
    finish_arrival(target, transfer);
  else
    progress_post(target, &transfer->item);
}

const Transfer *
wire_arriving_at(const Timer *timer)
{
  return timer->fire == on_arrival ? (const Transfer *) timer : NULL;
}

/* `may_pass` says that it could arrive before the previous one between its two ranks. */
static inline void
set_arrival(Machine *machine, Transfer *transfer, Time time, gboolean may_pass)
{
  if (G_UNLIKELY(machine->jitter != NULL))
    time = time_add(time, random_time(machine->jitter, machine->config.settings->seed_jitter));
  if (G_UNLIKELY(may_pass || machine->jitter != NULL) && transfer->message.is_ordered) {
    Connection *connection = connection_join(transfer);
    time = connection->last_arrival = MAX(time, connection->last_arrival);
  }
  transfer->message.timer.fire = on_arrival;
  engine_set(&machine->engine, &transfer->message.timer, time);
}

void
wire_skip(Transfer *transfer)
{
  Machine *machine = transfer_machine(transfer);
  set_arrival(machine, transfer, machine->engine.now, FALSE);
}

static void
arrives_at(Message *message, Time time, gboolean may_pass)
{
  Transfer *transfer = (Transfer *) message;
  Machine *machine = transfer_machine(transfer);

  if (machine->costs.paced) {
    if (!message->is_rdma)
      machine->pacings[message->target_rank].last_due = time;
    /* A message could pass RDMA only on its way to a rank that has memory exposed. */
    may_pass = machine->has_regions && transfer_target(transfer)->regions != NULL;
  }
  set_arrival(machine, transfer, time, may_pass);
}

/* ---- Leaving ---- */

static inline gboolean
reads_source(const Transfer *transfer)
{
  return (transfer->flags & (TRANSFER_HAS_DETAILS | PACKET_BUFFERED)) == TRANSFER_HAS_DETAILS &&
         transfer_details(transfer)->payload != NULL;
}

static inline void
carry(Machine *machine, Transfer *transfer)
{
  Message *message = &transfer->message;

  message->awaits_leaving = transfer->sent.run != NULL || reads_source(transfer);
  if (G_UNLIKELY(message->bytes - machine->costs.header >= machine->stripe)) {
    /* Nothing that follows may pass any of its parts, so the connection is held until they are in.
     */
    transfer->flags |= TRANSFER_STRIPED;
    stripes_carry(message, machine->layout.nics_per_host, machine->costs.header);
  } else {
    machine->network->config.model->carry(message);
  }
  if (G_UNLIKELY(message->holds_connection || (transfer->flags & TRANSFER_STRIPED)) &&
      message->is_ordered)
    connection_join(transfer)->is_held = TRUE;
}

/* Like a queue pair, a connection sends one message after another while the NIC interleaves the
 * connections. */
static inline void
enter_network(Node *source, Transfer *transfer)
{
  Connection *connection = transfer->message.is_ordered ? connection_find(source, transfer) : NULL;

  if (G_UNLIKELY(connection != NULL) && connection->is_held)
    item_queue_push(&connection->waiting, &transfer->item);
  else
    carry(source->machine, transfer);
}

static void
release_connection(Transfer *holder)
{
  Connection *connection = connection_join(holder);

  connection->is_held = FALSE;
  while (connection->waiting.head != NULL && !connection->is_held)
    carry(transfer_machine(holder), transfer_of_item(item_queue_pop(&connection->waiting)));
}

/* The sender waited for the NIC to read its buffer, and a critical path may lead through that. */
static EventId
report_departure(const Transfer *transfer)
{
  EventStream *events = transfer_machine(transfer)->config.events;

  if (!transfer_is_observed(transfer) || !events_wanted(events, EVENT_DEPARTURE))
    return transfer->item.cause;
  Event event = packet_event(transfer, EVENT_DEPARTURE);
  event.packet.latency = 0;
  event.packet.transfer = MIN(event.packet.transfer, event.time - event.start);
  return events_emit(events, &event);
}

static void
on_departure(Timer *timer)
{
  Transfer *transfer = ((Departure *) timer)->transfer;
  const Callback sent = transfer->sent;

  pool_free(timer, sizeof(Departure));
  if (reads_source(transfer)) {
    TransferDetails *details = transfer_details(transfer);
    details->payload = details->snapshot = g_memdup2(details->payload, details->payload_size);
  }
  if (transfer->message.holds_connection)
    release_connection(transfer);
  if (sent.run == NULL || (transfer->flags & PACKET_BUFFERED) ||
      (transfer_machine(transfer)->network->config.model->completes_on_arrival &&
       !(transfer->flags & TRANSFER_WITHIN_HOST)))
    return;
  transfer->sent = (Callback){0};
  deferred_post(transfer_source(transfer), sent, transfer->item.op, report_departure(transfer));
}

static void
leaves_at(Message *message, Time time)
{
  if (!message->awaits_leaving && !message->holds_connection)
    return;
  Departure *departure = pool_alloc(sizeof *departure);

  *departure = (Departure){{on_departure}, (Transfer *) message};
  engine_set(&transfer_machine(departure->transfer)->engine, &departure->timer, time);
}

static void
takes_alone(Message *message, Time latency, Time transfer_time)
{
  TransferDetails *details = transfer_details((Transfer *) message);

  details->latency = latency;
  details->transfer_time = transfer_time;
}

G_GNUC_NO_INLINE static void
carry_within_host(Node *source, Transfer *transfer)
{
  Machine *machine = source->machine;
  const Settings *settings = machine->config.settings;
  const gboolean is_copied = (transfer->flags & TRANSFER_COPIED) != 0;
  const guint64 bytes = is_copied ? machine->costs.header : transfer->message.bytes;
  const Time passed = memory_pass(source, transfer->message.target_rank, bytes);

  if (transfer_is_observed(transfer))
    takes_alone(&transfer->message, settings->node_latency,
                time_for_bytes(bytes, settings->node_bandwidth));
  transfer->message.awaits_leaving = (transfer->message.is_rdma || !is_copied) &&
                                     (transfer->sent.run != NULL || reads_source(transfer));
  leaves_at(&transfer->message, passed);
  set_arrival(machine, transfer, time_add(passed, settings->node_latency),
              bytes > SHORT_BYTES || connection_find(source, transfer) != NULL);
}

static void
on_gap_over(Timer *timer)
{
  enter_network(transfer_source((Transfer *) timer), (Transfer *) timer);
}

static inline void
inject(Node *source, Transfer *transfer)
{
  Machine *machine = source->machine;

  if (transfer->flags & TRANSFER_WITHIN_HOST) {
    carry_within_host(source, transfer);
    return;
  }
  if (!machine->costs.paced && machine->costs.gap > 0) {
    HostNic *nic = &machine->nics[transfer->message.source];
    const Time start = MAX(nic->next_packet, machine->engine.now);

    nic->next_packet = time_add(start, machine->costs.gap);
    machine->quiet_at = MAX(machine->quiet_at, nic->next_packet);
    if (start > machine->engine.now) {
      transfer->message.timer.fire = on_gap_over;
      engine_set(&machine->engine, &transfer->message.timer, start);
      return;
    }
  }
  enter_network(source, transfer);
}

static void
on_injection(Timer *timer)
{
  inject(transfer_source((Transfer *) timer), (Transfer *) timer);
}

void
wire_inject_at(Transfer *transfer, Time time)
{
  Machine *machine = transfer_machine(transfer);

  if (G_UNLIKELY(machine->jitter != NULL) && !transfer->message.is_ordered)
    time = time_add(time, random_time(machine->jitter, machine->config.settings->seed_jitter) *
                              UNORDERED_JITTERS);
  transfer->message.timer.fire = on_injection;
  engine_set(&machine->engine, &transfer->message.timer, time);
}

void
wire_inject(Node *source, Transfer *transfer)
{
  if (G_UNLIKELY(source->machine->jitter != NULL) && !transfer->message.is_ordered)
    wire_inject_at(transfer, source->machine->engine.now);
  else
    inject(source, transfer);
}

void
wire_init(Machine *machine)
{
  machine->plain = (MachineSender){{machine->network, leaves_at, arrives_at, NULL}, machine};
  machine->observed = machine->plain;
  machine->observed.sender.takes_alone = takes_alone;
}
