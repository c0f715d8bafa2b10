#include "sim/hosts/prefetch.h"

#include "sim/hosts/pacing.h"
#include "sim/hosts/wire.h"

#define CACHE_LINE 64
/* How many timers ahead each stage looks. It follows the pointers that the one before has fetched.
 */
#define NODE_STAGE 8
#define STATE_STAGE 5
#define LINKED_STAGE 2
/* A listener's state is followed through the pointers among this many of its first words. */
#define FOLLOWED_WORDS 4

static inline void
prefetch(const void *start, int lines)
{
#pragma GCC unroll 8
  for (int line = 0; line < lines; line++)
    __builtin_prefetch((const char *) start + (gsize) line * CACHE_LINE);
  /* Or GCC finds that the callers have no effect, and removes them. */
  __asm__ volatile("");
}

/* The node whose own timer it is, or NULL. */
static inline const Node *
owner_of(const Machine *machine, const Timer *timer)
{
  const gsize index = ((guintptr) timer - (guintptr) machine->nodes) / sizeof(Node);
  return index < (gsize) machine->config.ranks ? &machine->nodes[index] : NULL;
}

static inline const Node *
target_of(const Machine *machine, const Timer *timer)
{
  const Transfer *transfer = wire_arriving_at(timer);
  return transfer != NULL ? &machine->nodes[transfer->message.target_rank] : NULL;
}

static inline void
prefetch_node(const Machine *machine, const Timer *timer)
{
  const Node *node = owner_of(machine, timer);

  if (node == NULL) {
    node = target_of(machine, timer);
    if (node == NULL)
      return;
    prefetch((const char *) timer + CACHE_LINE, 2);
  }
  prefetch(node, 6);
  if (machine->pacings != NULL)
    prefetch(&machine->pacings[node - machine->nodes], 3);
}

static inline void
prefetch_state(const Machine *machine, const Timer *timer)
{
  const Node *node = owner_of(machine, timer);

  if (node != NULL && timer == &node->outbox_timer) {
    prefetch(transfer_of_item(node->outbox.head), 3);
    return;
  }
  if (node != NULL && node->inbox.head == NULL && !pacing_has_work(node)) {
    prefetch(node->condition_data, 1);
    return;
  }
  if (node == NULL && (node = target_of(machine, timer)) == NULL)
    return;
  prefetch(node->endpoint.listeners[CHANNEL_P2P].data, 2);
  prefetch(node->condition_data, 5);
  prefetch(node->last_source, 1);
  if (node->inbox.head != NULL)
    prefetch(transfer_of_item(node->inbox.head), 3);
  if (node->pacing != NULL && node->pacing->queues[PACED_SENDS].head != NULL) {
    prefetch(transfer_of_item(node->pacing->queues[PACED_SENDS].head), 3);
    prefetch(node->pacing->queues[PACED_RECEIVES].head, 1);
  }
}

static inline void
prefetch_linked(const Machine *machine, const Timer *timer)
{
  const Node *node = machine->pacings != NULL ? owner_of(machine, timer) : NULL;
  const void *words[FOLLOWED_WORDS];

  if (node != NULL && node->pacing->queues[PACED_SENDS].head != NULL) {
    Item *send = node->pacing->queues[PACED_SENDS].head;
    if (send->is_packet)
      prefetch(transfer_of_item(send)->sent.data, 2);
    return;
  }
  node = target_of(machine, timer);
  if (node == NULL || node->endpoint.listeners[CHANNEL_P2P].data == NULL)
    return;
  memcpy(words, node->endpoint.listeners[CHANNEL_P2P].data, sizeof words);
  for (int i = 0; i < FOLLOWED_WORDS; i++)
    prefetch(words[i], 2);
}

void
prefetch_coming(const Machine *machine)
{
  const Timer *timer = engine_coming(&machine->engine, LINKED_STAGE);

  if (timer == NULL)
    return;
  prefetch_linked(machine, timer);
  if ((timer = engine_coming(&machine->engine, STATE_STAGE)) == NULL)
    return;
  prefetch_state(machine, timer);
  if ((timer = engine_coming(&machine->engine, NODE_STAGE)) != NULL)
    prefetch_node(machine, timer);
}
