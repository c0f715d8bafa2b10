#include "sim/hosts/outbox.h"

#include "sim/hosts/progress.h"
#include "sim/hosts/spin.h"
#include "sim/hosts/work.h"

static void
count_packet(const Transfer *transfer)
{
  EndpointCounters *counters = &transfer->source->endpoint.counters;
  Traffic *traffic = &transfer->source->machine->network->traffic;

  traffic->messages++;
  traffic->wire_bytes += transfer->message.bytes;
  if (transfer_is_within_host(transfer)) {
    counters->shared_packets++;
    counters->shared_bytes += transfer->message.bytes;
  } else {
    counters->network_packets++;
    counters->network_bytes += transfer->message.bytes;
  }
}

/* Only the head is on the event heap, which a rank with a thousand sends thus keeps small. */
static void
on_head_due(Timer *timer)
{
  Node *node = TIMER_OWNER(timer, Node, outbox_timer);
  const Time now = node->machine->engine.now;

  while (node->outbox.head != NULL && node->outbox.head->ready <= now)
    wire_inject((Transfer *) item_queue_pop(&node->outbox));
  if (node->outbox.head != NULL)
    engine_set(&node->machine->engine, timer, node->outbox.head->ready);
}

static void
pay_and_queue(Node *node, Item *item)
{
  const Costs *costs = &node->machine->costs;
  const AgentKind agent = node->running->kind;
  Transfer *transfer = (Transfer *) item;
  const gboolean buffered = (transfer->flags & PACKET_BUFFERED) != 0;
  const Callback sent = transfer->sent;

  if (G_UNLIKELY(costs->paced)) {
    node->send_gate = node_gate_after(node, node_now(node), item->length);
    item->age = ++node->machine->last_age;
  }
  work_charge(node, WORK_SEND, costs_per_packet(costs, agent));
  if (buffered)
    work_charge(node, WORK_BOUNCE, costs_of_bytes(costs, agent, WORK_BOUNCE, item->length));

  item->cause = node->endpoint.cause;
  item->ready = transfer->handed_at = node_now(node);
  if (item->length > costs->inline_limit)
    item->ready = time_add(item->ready, costs->dma);
  if (node->outbox.head == NULL)
    engine_set(&node->machine->engine, &node->outbox_timer, item->ready);
  item_queue_push(&node->outbox, item);

  /* LogGOPS charges the bytes while the message is already on its way. */
  if (G_UNLIKELY(costs->paced))
    work_charge(node, WORK_SEND, costs_past_first_byte(costs->send_per_byte, item->length));
  if (buffered) {
    transfer->sent = (Callback){0};
    callback_run(sent);
  }
}

/* What follows a send in the queue, and is no send itself, was given to run with it. */
static void
start_held_send(Node *node, Item *send)
{
  pay_and_queue(node, send);
  while (node->held.head != NULL && node->held.head->run != start_held_send) {
    Item *follower = item_queue_pop(&node->held);
    follower->run(node, follower);
  }
}

void
outbox_send(Transfer *transfer)
{
  Node *node = transfer->source;

  transfer->flags = spin_note_send(node, transfer->message.target_rank, transfer->flags);
  if (G_UNLIKELY(transfer->flags & PACKET_FREE)) {
    transfer->item.is_packet = FALSE;
    wire_arrives_at(transfer, node->machine->engine.now, FALSE);
    return;
  }
  count_packet(transfer);
  if (G_LIKELY(!node->machine->costs.paced)) {
    pay_and_queue(node, &transfer->item);
    return;
  }
  transfer->item.run = start_held_send;
  item_queue_push(&node->held, &transfer->item);
  progress_wake(node);
}

void
outbox_send_from_nic(Transfer *transfer, Time time)
{
  Node *node = transfer->source;

  transfer->flags = spin_note_send(node, transfer->message.target_rank, transfer->flags);
  count_packet(transfer);
  transfer->handed_at = time;
  if (node->machine->costs.paced) {
    time = MAX(time, node->send_gate);
    node->send_gate = node_gate_after(node, time, transfer->item.length);
  }
  wire_inject_at(transfer, time);
}

void
outbox_init(Node *node)
{
  node->outbox_timer.fire = on_head_due;
}
