#include "sim/hosts/pacing.h"

static void
wake_at(Node *node, Time time)
{
  Pacing *pacing = node->pacing;

  if (pacing->timer_at > node->machine->engine.now && pacing->timer_at <= time)
    return;
  pacing->timer_at = time;
  engine_set(&node->machine->engine, &pacing->timer, time);
}

/* A packet that arrives at this very moment may be older than the node's own work, though its timer
 * is yet to fire. If there may be one, the node is woken again behind it. */
static gboolean
waits_for_arrivals(Node *node)
{
  Pacing *pacing = node->pacing;
  const Time now = node->machine->engine.now;

  if (node->inbox.head != NULL || pacing->last_due < now || pacing->arrivals_seen_at == now)
    return FALSE;
  pacing->arrivals_seen_at = now;
  wake_at(node, now);
  return TRUE;
}

typedef struct {
  ItemQueue *oldest;
  Time now, first_opening;
} Search;

static inline void
consider(Search *search, ItemQueue *queue, Time gate)
{
  if (queue->head == NULL)
    return;
  if (gate > search->now)
    search->first_opening = MIN(search->first_opening, gate);
  else if (search->oldest == NULL || queue->head->age < search->oldest->head->age)
    search->oldest = queue;
}

ItemQueue *
pacing_next(Node *node, gboolean may_receive)
{
  Pacing *pacing = node->pacing;
  Search search = {.now = node->machine->engine.now, .first_opening = G_MAXINT64};

  consider(&search, &pacing->queues[PACED_SENDS], pacing->send_gate);
  consider(&search, &pacing->queues[PACED_RECEIVES], 0);
  consider(&search, &pacing->queues[PACED_COMPUTATIONS], 0);
  if (may_receive && node->inbox.head != NULL)
    consider(&search, &node->inbox, node->inbox.head->is_packet ? pacing->receive_gate : 0);
  if (search.oldest == NULL && search.first_opening != G_MAXINT64)
    wake_at(node, search.first_opening);
  return search.oldest != NULL && may_receive && waits_for_arrivals(node) ? NULL : search.oldest;
}

gboolean
pacing_awaits_own_turn(const Node *node)
{
  for (int i = 0; node->pacing != NULL && i < PACED_QUEUES; i++)
    if (node->pacing->queues[i].head != NULL && node->pacing->queues[i].head->op == node->own_op)
      return TRUE;
  return FALSE;
}
