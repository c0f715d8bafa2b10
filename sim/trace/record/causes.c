#include "sim/trace/record/causes.h"

#include "sim/trace/record/nodes.h"

Causes *
causes_new(int ranks, EventId first, Time origin)
{
  Causes *causes = g_new(Causes, 1);

  *causes = (Causes){first,
                     origin,
                     g_array_new(FALSE, FALSE, sizeof(Node)),
                     g_array_new(FALSE, FALSE, sizeof(Leg)),
                     g_new0(PollLoop, ranks),
                     handovers_new(ranks),
                     g_hash_table_new(NULL, NULL)};
  return causes;
}

void
causes_free(Causes *causes)
{
  g_array_unref(causes->nodes);
  g_array_unref(causes->legs);
  g_free(causes->loops);
  handovers_free(causes->handovers);
  g_hash_table_unref(causes->releases);
  g_free(causes);
}

const Node *
find_node(const Causes *causes, NodeId id)
{
  guint low = 0, high = causes->nodes->len;

  while (low < high) {
    const guint middle = low + (high - low) / 2;
    if (g_array_index(causes->nodes, Node, middle).id <= id)
      low = middle + 1;
    else
      high = middle;
  }
  return low > 0 ? &g_array_index(causes->nodes, Node, low - 1) : NULL;
}

/* ---- Loops of polls ---- */

/* A poll is reported when it begins, so what reaches the rank during it is added afterwards. */
static void
note_news(Causes *causes, int rank, const Node *news)
{
  PollLoop *loop = &causes->loops[rank];

  loop->news = news->id;
  loop->news_time = news->end;
  if (loop->last_poll > 0 && news->end <= loop->polled_until)
    g_array_index(causes->nodes, Node, loop->last_poll - 1).news = news->id;
}

static void
note_poll(Causes *causes, Node *node)
{
  PollLoop *loop = &causes->loops[node->rank];

  if (loop->polling) {
    node->kind = NODE_POLL;
    node->news = loop->news_time > loop->polled_until ? loop->news : 0;
  }
  loop->last_poll = loop->polling ? causes->nodes->len + 1 : 0;
  loop->polling = loop->call_polled = TRUE;
  loop->polled_until = node->end;
}

/* A loop that only reads the clock waits for nothing that could arrive. */
static void
watch_loops(Causes *causes, const Event *event, Node *node)
{
  PollLoop *loop = &causes->loops[event->rank];

  if (event->kind == EVENT_CALL_BEGIN) {
    loop->reads_clock = loop->call_polled = g_str_equal(event->call.name, "MPI_Wtime");
  } else if (event->kind == EVENT_CALL_END) {
    loop->polling &= loop->call_polled;
    loop->reads_clock = FALSE;
  } else if (event->kind == EVENT_PACKET) {
    note_news(causes, event->packet.target, node);
  } else if (event->kind == EVENT_DEPARTURE || event->work.agent != AGENT_CPU) {
    note_news(causes, event->rank, node);
  } else if (event->work.kind == WORK_COMPUTE) {
    loop->polling = FALSE;
  } else if (event->work.kind == WORK_POLL && !loop->reads_clock) {
    note_poll(causes, node);
  }
}

/* ---- Nodes ---- */

static NodeKind
kind_of(const Event *event)
{
  switch (event->kind) {
  case EVENT_PACKET:
    return NODE_PACKET;
  case EVENT_DEPARTURE:
    return NODE_DEPARTURE;
  case EVENT_WORK:
    if (event->work.kind == WORK_COMPUTE)
      return NODE_COMPUTE;
    return event->work.kind == WORK_RECEIVE ? NODE_RECEIVE : NODE_OVERHEAD;
  default:
    return NODE_CALL;
  }
}

/* Overhead that carries straight on from the last node's only makes that one longer. */
static gboolean
extend_last(Causes *causes, const Node *node)
{
  if (causes->nodes->len == 0 || node->kind != NODE_OVERHEAD)
    return FALSE;

  Node *last = &g_array_index(causes->nodes, Node, causes->nodes->len - 1);
  if ((last->kind != NODE_OVERHEAD && last->kind != NODE_RECEIVE) || node->cause < last->id ||
      node->rank != last->rank || node->start != last->end)
    return FALSE;
  last->end = node->end;
  return TRUE;
}

static void
note_handover(Causes *causes, const Event *event)
{
  const NodeId release = node_id(causes, handovers_add(causes->handovers, event));
  const Node *grant = release != 0 ? find_node(causes, node_id(causes, event->cause)) : NULL;

  if (grant != NULL)
    g_hash_table_insert(causes->releases, GUINT_TO_POINTER(grant->id), GUINT_TO_POINTER(release));
}

static void
append_receive(Causes *causes, Node node, Time transfer)
{
  const Node intake = {.start = node.end - transfer,
                       .end = node.end,
                       .id = node.id,
                       .rank = node.rank,
                       .kind = NODE_INTAKE};

  node.end = intake.start;
  g_array_append_val(causes->nodes, node);
  if (transfer > 0)
    g_array_append_val(causes->nodes, intake);
}

void
causes_add(Causes *causes, const Event *event, Time waited, OpId last_op)
{
  if (!(EVENT_BIT(event->kind) & CAUSE_EVENTS))
    return;
  if (event->kind == EVENT_LOCK || event->kind == EVENT_BACKOFF) {
    note_handover(causes, event);
    return;
  }

  const NodeKind kind = kind_of(event);
  Node node = {.start = kind == NODE_CALL ? event->time : event->start,
               .end = event->time,
               .waited = waited,
               .id = node_id(causes, event->id),
               .cause = node_id(causes, event->cause),
               .rank = event->rank,
               .kind = kind};

  if (kind == NODE_RECEIVE && event->work.agent == AGENT_CPU)
    node.previous = node_id(causes, event->work.previous);
  if (kind == NODE_PACKET || kind == NODE_DEPARTURE) {
    const PacketEvent *packet = &event->packet;
    const Leg leg = {packet->latency, packet->transfer, event->op, last_op, packet->target};
    node.leg = causes->legs->len;
    g_array_append_val(causes->legs, leg);
  }
  watch_loops(causes, event, &node);
  if (kind == NODE_RECEIVE)
    append_receive(causes, node, event->work.transfer);
  else if (!extend_last(causes, &node))
    g_array_append_val(causes->nodes, node);
}

EventId
causes_latest(const Causes *causes, Time time)
{
  const Node *latest = NULL;

  for (guint i = 0; i < causes->nodes->len; i++) {
    const Node *node = &g_array_index(causes->nodes, Node, i);
    if (node->start <= time && (latest == NULL || node->end >= latest->end))
      latest = node;
  }
  return latest != NULL ? causes->first + latest->id : 0;
}
