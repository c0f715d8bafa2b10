#include "sim/network_models/warming.h"

#include "sim/network_models/wire.h"

/* Fewer ranks than this stay in the cache by themselves. */
#define RANKS_WORTH_WARMING 256
#define LINE 64

static inline void
fetch(const void *start, gsize size)
{
  for (gsize offset = 0; start != NULL && offset < size; offset += LINE)
    __builtin_prefetch((const char *) start + offset);
  /* Or GCC finds that the callers have no effect, and removes them. */
  __asm__ volatile("");
}

static void
warm_library(const Node *node)
{
  fetch(node->endpoint.listeners[CHANNEL_P2P].data, 2 * LINE);
  fetch(node->condition_data, 3 * LINE);
}

static void
warm_own_alarm(const Node *node, const Alarm *alarm, int stage)
{
  if (stage == 0) {
    fetch(node, sizeof *node);
  } else if (alarm == &node->outbox_alarm) {
    fetch(node->outbox.head, sizeof(Transfer));
  } else {
    fetch(node->held.head, sizeof(Transfer));
    fetch(node->inbox.head, sizeof(Transfer) + LINE);
    if (node->held.head != NULL || node->inbox.head != NULL)
      warm_library(node);
    else
      fetch(node->condition_data, LINE);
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
  if (transfer == NULL) {
    fetch((const char *) alarm - LINE, stage == 0 ? 3 * LINE : 0);
  } else if (stage == 0) {
    fetch(transfer, sizeof *transfer + 2 * LINE);
    fetch(transfer->target, sizeof(Node));
  } else {
    warm_library(transfer->target);
  }
}

void
warming_init(Machine *machine)
{
  if (machine->config.ranks < RANKS_WORTH_WARMING)
    return;
  machine->engine.warm = warm;
  machine->engine.warmer = machine;
}
