#include "sim/hosts/warming.h"

#include "sim/hosts/outbox.h"

/* Fewer ranks than this stay in the cache by themselves. */
#define RANKS_WORTH_WARMING 1024

/* For the handling of a packet or a completion. */
static void
warm_library(const Node *node, int depth)
{
  const Prefetcher *awaited = &node->endpoint.awaited;

  if (depth == 0) {
    prefetch(node->endpoint.listeners[CHANNEL_P2P].data, 2 * CACHE_LINE);
    prefetch(node->condition_data, CACHE_LINE);
  }
  if (awaited->run != NULL)
    awaited->run(awaited->data, depth);
}

static void
warm_sending(const Transfer *transfer, int depth)
{
  if (depth == 0) {
    prefetch(transfer, sizeof *transfer);
  } else if (depth == 1 && transfer != NULL) {
    prefetch(&transfer->source->machine->nics[transfer->source->host], sizeof(HostNic));
  }
}

static void
warm_serving(const Node *node, int depth)
{
  if (depth == 0) {
    prefetch(node->held.head, sizeof(Transfer));
    prefetch(node->inbox.head, sizeof(Transfer) + CACHE_LINE);
    prefetch(node->postings.head, sizeof(Item) + CACHE_LINE);
    prefetch(node->condition_data, CACHE_LINE);
  } else if (depth == 1 && node->held.head != NULL) {
    prefetch(outbox_sender(node->held.head), 2 * CACHE_LINE);
  }
  if (node->held.head != NULL || node->inbox.head != NULL)
    warm_library(node, depth);
  else if (node->fiber != NULL && node->phase != PHASE_WAITING)
    fiber_prefetch(node->fiber, depth);
}

static void
warm_own_alarm(const Node *node, const Alarm *alarm, int stage)
{
  if (stage == 0)
    prefetch(node, sizeof *node);
  else if (alarm == &node->outbox_alarm)
    warm_sending((const Transfer *) node->outbox.head, stage - 1);
  else
    warm_serving(node, stage - 1);
}

static void
warm_arrival(const Transfer *transfer, int stage)
{
  if (stage == 0) {
    prefetch(transfer, sizeof *transfer + 2 * CACHE_LINE);
    prefetch(transfer->target, sizeof(Node));
    prefetch(&transfer->source->machine, sizeof(Machine *));
  } else if (!transfer->bypasses_cpu) {
    warm_library(transfer->target, stage - 1);
  }
}

static void
warm(gconstpointer data, const Alarm *alarm, int stage)
{
  const Machine *machine = data;
  const gsize index = ((guintptr) alarm - (guintptr) machine->nodes) / sizeof(Node);

  if (index < (gsize) machine->config.ranks) {
    warm_own_alarm(&machine->nodes[index], alarm, stage);
    return;
  }
  const Transfer *transfer = wire_arriving_at(alarm);
  if (transfer != NULL)
    warm_arrival(transfer, stage);
  else
    fifo_warm(alarm, stage);
}

void
warming_init(Machine *machine)
{
  if (machine->config.ranks < RANKS_WORTH_WARMING)
    return;
  machine->engine.warm = warm;
  machine->engine.warmer = machine;
}
