#include "sim/trace/record/causes.h"

typedef enum {
  NODE_CALL, /* a rank enters or leaves MPI */
  NODE_COMPUTE,
  NODE_OVERHEAD,
  NODE_RECEIVE,
  NODE_PACKET,
  NODE_DEPARTURE,
} NodeKind;

/* An event's id less that of the first; 0 is none. */
typedef guint32 NodeId;

typedef struct {
  Time start, end;
  Time waited; /* for progress, before the start */
  NodeId id, cause;
  union {
    NodeId previous; /* of a receive on the rank's own CPU: what that did before */
    guint32 leg;     /* of a packet or a departure */
  };
  guint rank : 28;
  guint kind : 4;
} Node;

typedef struct {
  Time latency, transfer;
  OpId op;
  OpId last_op; /* operations after this one had not begun when it arrived */
  int target;
} Leg;

struct Causes {
  EventId first;
  Time origin;
  GArray *nodes; /* by id; a node also stands for the events up to the next one's */
  GArray *legs;
};

Causes *
causes_new(EventId first, Time origin)
{
  Causes *causes = g_new(Causes, 1);

  *causes = (Causes){first, origin, g_array_new(FALSE, FALSE, sizeof(Node)),
                     g_array_new(FALSE, FALSE, sizeof(Leg))};
  return causes;
}

void
causes_free(Causes *causes)
{
  g_array_unref(causes->nodes);
  g_array_unref(causes->legs);
  g_free(causes);
}

/* ---- Recording ---- */

static NodeId
node_id(const Causes *causes, EventId id)
{
  return id > causes->first ? (NodeId) (id - causes->first) : 0;
}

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

void
causes_add(Causes *causes, const Event *event, Time waited, OpId last_op)
{
  if (!(EVENT_BIT(event->kind) & CAUSE_EVENTS))
    return;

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
  if (!extend_last(causes, &node))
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

/* ---- Walking back ---- */

typedef struct {
  const Causes *causes;
  CriticalPath *path;
  Time now; /* all after this is accounted for */
  /* The packet by which the path leaves the rank that it is at, unless the rank's program has had
   * control in between. */
  const Leg *onward;
} Walk;

static const Node *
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

static const Leg *
leg_of(const Causes *causes, const Node *node)
{
  if (node == NULL || (node->kind != NODE_PACKET && node->kind != NODE_DEPARTURE))
    return NULL;
  return &g_array_index(causes->legs, Leg, node->leg);
}

/* Moves back to the time, if that is earlier, and returns how far. */
static Time
step_back(Walk *walk, Time time, int rank, int target, const char *what)
{
  const Time origin = walk->causes->origin;
  const Stretch stretch = {MAX(time, origin) - origin, walk->now - origin, rank, target, what};
  GArray *stretches = walk->path->stretches;
  Stretch *later =
      stretches->len > 0 ? &g_array_index(stretches, Stretch, stretches->len - 1) : NULL;

  if (stretch.start >= stretch.end)
    return 0;
  if (later != NULL && later->what == what && later->rank == rank && later->target == rank &&
      target == rank)
    later->start = stretch.start;
  else
    g_array_append_val(stretches, stretch);
  walk->now = origin + stretch.start;
  return stretch.end - stretch.start;
}

static void
spend(Walk *walk, Time since, int rank, PathPart part)
{
  walk->path->parts[part] += step_back(walk, since, rank, rank, part_names[part].words);
}

static void
spend_in_flight(Walk *walk, const Node *node)
{
  const Leg *leg = leg_of(walk->causes, node);
  const gboolean arrives = node->kind == NODE_PACKET;
  const Time length = step_back(walk, node->start, node->rank, arrives ? leg->target : node->rank,
                                arrives ? "a packet in flight" : "a packet leaving");
  const Time latency = MIN(leg->latency, length);
  const Time transfer = MIN(leg->transfer, length - latency);

  walk->path->parts[PART_LATENCY] += latency;
  walk->path->parts[PART_TRANSFER] += transfer;
  walk->path->parts[PART_QUEUEING] += length - latency - transfer;
  walk->path->packets += arrives;
  walk->onward = leg;
}

/* A packet that lay waiting for a rank to call MPI held the run up only if serving it sooner would
 * have sent the onward packet sooner. Not so if the program had to get there first: to go on from
 * the call, or to begin the operation that sends it. Then the rank's own work is to blame. */
static const Node *
cause_to_follow(const Walk *walk, const Node *node)
{
  const Node *cause = find_node(walk->causes, node->cause);
  const Node *previous =
      node->kind == NODE_RECEIVE ? find_node(walk->causes, node->previous) : NULL;

  if (previous == NULL || (cause != NULL && MIN(previous->end, node->start) <= cause->end))
    return cause;

  const Leg *arrival = leg_of(walk->causes, cause);
  const gboolean held_up = node->waited > 0 && walk->onward != NULL &&
                           (arrival == NULL || walk->onward->op <= arrival->last_op);
  return held_up ? cause : previous;
}

/* Accounts for the node and for the gap before it. Returns the node before that. */
static const Node *
pass(Walk *walk, const Node *node)
{
  if (leg_of(walk->causes, node) != NULL)
    spend_in_flight(walk, node);
  else
    spend(walk, node->start, node->rank, node->kind == NODE_COMPUTE ? PART_COMPUTE : PART_OVERHEAD);
  if (node->kind == NODE_CALL)
    walk->onward = NULL;

  const Node *cause = cause_to_follow(walk, node);
  const Time enabled = cause != NULL ? cause->end : walk->causes->origin;
  const gboolean lay_waiting = cause == find_node(walk->causes, node->cause);

  spend(walk, enabled + (lay_waiting ? node->waited : 0), node->rank, PART_QUEUEING);
  spend(walk, enabled, node->rank, PART_PROGRESS);
  return cause;
}

static void
reverse(GArray *stretches)
{
  for (guint i = 0; i < stretches->len / 2; i++) {
    Stretch *early = &g_array_index(stretches, Stretch, i);
    Stretch *late = &g_array_index(stretches, Stretch, stretches->len - 1 - i);
    const Stretch kept = *early;
    *early = *late;
    *late = kept;
  }
}

CriticalPath *
causes_follow(const Causes *causes, EventId last, Time end)
{
  Walk walk = {.causes = causes, .path = g_new0(CriticalPath, 1), .now = end};
  const Node *node = find_node(causes, node_id(causes, last));

  walk.path->length = end - causes->origin;
  walk.path->stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
  spend(&walk, node != NULL ? node->end : causes->origin, node != NULL ? node->rank : 0,
        PART_QUEUEING);
  while (node != NULL)
    node = pass(&walk, node);
  reverse(walk.path->stretches);
  return walk.path;
}
