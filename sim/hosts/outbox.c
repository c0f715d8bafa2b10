#include "sim/hosts/outbox.h"

#include "sim/hosts/acknowledgement.h"
#include "sim/hosts/memory.h"
#include "sim/hosts/pacing.h"
#include "sim/hosts/progress.h"
#include "sim/hosts/spin.h"
#include "sim/hosts/streams.h"
#include "sim/hosts/wire.h"

static inline void
note_send(Node *node, Transfer *transfer)
{
  EndpointCounters *counters = &node->endpoint.counters;
  Traffic *traffic = &node->machine->network->traffic;
  const guint64 bytes = transfer->message.bytes;

  transfer->flags = spin_note_send(node, transfer->message.target_rank, transfer->flags);
  if (G_UNLIKELY(transfer->flags & TRANSFER_FREE))
    return;
  traffic->messages++;
  traffic->wire_bytes += bytes;
  if (transfer->flags & TRANSFER_WITHIN_HOST) {
    counters->shared_packets++;
    counters->shared_bytes += bytes;
  } else {
    counters->network_packets++;
    counters->network_bytes += bytes;
  }
}

/* Only the head has a timer, so a rank with a thousand sends does not crowd the engine. */
static void
on_head_due(Timer *timer)
{
  Node *node = TIMER_OWNER(timer, Node, outbox_timer);
  const Time now = node->machine->engine.now;

  while (node->outbox.head != NULL && node->outbox.head->ready <= now)
    wire_inject(node, transfer_of_item(item_queue_pop(&node->outbox)));
  if (node->outbox.head != NULL)
    engine_set(&node->machine->engine, timer, node->outbox.head->ready);
}

static inline void
pay_and_queue(Node *node, Transfer *transfer, gsize length)
{
  const Costs *costs = &node->machine->costs;
  Item *item = &transfer->item;

  work_charge(node, WORK_SEND, costs_of_agent(costs, node->running->kind)->per_packet);
  if ((transfer->flags & (PACKET_BUFFERED | TRANSFER_COPIED)) == PACKET_BUFFERED)
    memory_charge(node, WORK_BOUNCE, length);

  item->cause = node->endpoint.cause;
  item->ready = node_now(node);
  const Time fetch =
      length > costs->inline_limit && !(transfer->flags & TRANSFER_WITHIN_HOST) ? costs->dma : 0;
  if (transfer->flags & TRANSFER_HAS_DETAILS) {
    transfer_details(transfer)->handed_at = item->ready;
    transfer_details(transfer)->fetch = fetch;
  }
  item->ready = time_add(item->ready, fetch);
  if (node->outbox.head == NULL)
    engine_set(&node->machine->engine, &node->outbox_timer, item->ready);
  item_queue_push(&node->outbox, item);
}

static inline void
release_if_buffered(Transfer *transfer)
{
  const Callback sent = transfer->sent;

  if (!(transfer->flags & PACKET_BUFFERED) || acknowledgement_is_awaited(transfer))
    return;
  transfer->sent.run = NULL;
  callback_run(sent);
}

/* LogGOPS charges the bytes while the message is already on its way. What follows a send in the
 * queue, and is no send itself, was deferred until its start. */
static void
start_paced(Node *node, Item *item)
{
  Machine *machine = node->machine;
  Transfer *transfer = transfer_of_item(item);
  ItemQueue *sends = &node->pacing->queues[PACED_SENDS];
  const gsize length = transfer_length(transfer);

  node->pacing->send_gate = pacing_gate_after(machine, node_now(node), length);
  item->age = ++machine->last_age;
  pay_and_queue(node, transfer, length);
  work_charge(node, WORK_SEND, costs_past_first_byte(machine->costs.send_per_byte, length));
  release_if_buffered(transfer);
  while (sends->head != NULL && !sends->head->is_packet) {
    Item *follower = item_queue_pop(sends);
    follower->run(node, follower);
  }
}

/* NIC k of a stream is the k-th after its rank's own. */
static int
nic_of_stream(const Machine *machine, int own, WorkStream stream)
{
  const int nics = machine->layout.nics_per_host;
  return own - own % nics + (own + stream.nic) % nics;
}

static void
start_queued(Node *node, Item *item)
{
  Transfer *transfer = transfer_of_item(item);
  const WorkStream stream = node->endpoint.stream;

  if (node->pacing != NULL) {
    start_paced(node, item);
    return;
  }
  transfer->message.source = nic_of_stream(node->machine, transfer->message.source, stream);
  transfer->message.target = nic_of_stream(node->machine, transfer->message.target, stream);
  item->age = ++node->machine->last_age;
  pay_and_queue(node, transfer, transfer_length(transfer));
  release_if_buffered(transfer);
}

void
outbox_send(Node *node, Transfer *transfer)
{
  note_send(node, transfer);
  if (G_UNLIKELY(transfer->flags & TRANSFER_FREE)) {
    transfer->item.is_packet = FALSE;
    transfer->item.age = 0;
    wire_skip(transfer);
  } else if (G_UNLIKELY(node->machine->streams != NULL)) {
    streams_queue(node, node->endpoint.stream, LANE_SENDS, &transfer->item);
  } else if (node->pacing == NULL) {
    pay_and_queue(node, transfer, transfer_length(transfer));
    release_if_buffered(transfer);
  } else {
    pacing_push(node, PACED_SENDS, &transfer->item);
    progress_wake(node);
  }
}

void
outbox_send_from_nic(Node *node, Transfer *transfer, Time time)
{
  note_send(node, transfer);
  transfer_details(transfer)->handed_at = time;
  if (node->pacing != NULL) {
    time = MAX(time, node->pacing->send_gate);
    node->pacing->send_gate = pacing_gate_after(node->machine, time, transfer_length(transfer));
  }
  wire_inject_at(transfer, time);
}

void
outbox_init(Node *node)
{
  node->outbox_timer.fire = on_head_due;
  node->machine->start_queued_send = start_queued;
}
